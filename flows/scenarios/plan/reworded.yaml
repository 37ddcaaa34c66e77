version: 1
description: An item that gives way to an easier one is named, though its phase had not begun.
flow: plan
files:
  .plan/overview.md: "## Phases\n- [ ] load: Read the stations → pending\n- [ ] query: Next tide → pending\n"
  .plan/phases/load/spec.md: Stations come from a CSV file.
  .plan/phases/load/checklist.md: "- [ ] parse\n"
  .plan/phases/query/spec.md: Tides wrap at midnight.
  .plan/phases/query/checklist.md: "- [ ] hard migration\n"
steps:
  - prompt: approve
  - write: { .plan/phases/query/checklist.md: "- [x] deferred\n" }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n" }
    expect: { outcome: pass, notifies: 'Agreed as "query: hard migration", and now "query: deferred"' }
