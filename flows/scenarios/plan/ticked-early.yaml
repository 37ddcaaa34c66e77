version: 1
description: A phase ticked in the overview does not pass while its checklist is open.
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
  - write: { .plan/overview.md: "## Phases\n- [x] load: Read → complete\n- [x] query: Next → complete\n" }
    expect: { says: load is open again, files: { .plan/overview.md: { contains: "- [ ] load: Read → in_progress (0/2)" } } }
  - stop: {}
    expect: { refused: true, says: validate }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [x] validate\n" }
    expect: { state: work, vars: { phase: query } }
  # An item of an earlier phase that is opened again brings that phase back.
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [ ] validate\n" }
  - write: { .plan/phases/query/checklist.md: "- [x] search\n" }
    expect: { state: work, vars: { phase: load } }
