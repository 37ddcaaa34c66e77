version: 1
description: A phase added after the approval needs one of its own.
flow: plan
files:
  .plan/overview.md: |
    # Tides
    current_phase: load
    ## Phases
    - [ ] load: Read the stations → pending
    - [ ] query: Next tide → pending
  .plan/phases/load/spec.md: Stations come from a CSV file.
  .plan/phases/load/checklist.md: "- [ ] parse\n- [ ] validate\n"
  .plan/phases/query/spec.md: Tides wrap at midnight.
  .plan/phases/query/checklist.md: "- [ ] search\n"
steps:
  - prompt: continue
  - write:
      .plan/overview.md: "## Phases\n- [ ] load: Read → pending\n- [ ] cache: Cache → pending\n- [ ] query: Next → pending\n"
      .plan/phases/cache/spec.md: Keep it in memory.
      .plan/phases/cache/checklist.md: "- [ ] store\n"
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [x] validate\n" }
    expect: { state: draft, says: Phase cache was added after the approval }
  - prompt: approve
    expect: { state: work, vars: { phase: cache } }
