version: 1
description: Deleting items or phases finishes nothing, unless the person agrees.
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
  - write: { .plan/phases/query/checklist.md: "" }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [ ] validate\n- [ ] cache\n" }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [x] validate\n" }
  - stop: {}
    expect: { refused: true, says: had 3 items and now has 2, vars: { phase: load } }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [x] validate\n- [x] cache\n" }
  - stop: {}
    expect: { refused: true, says: had 1 items and now has 0, vars: { phase: query } }
  - write: { .plan/overview.md: "## Phases\n- [x] load: Read → complete\n" }
  - stop: {}
    expect: { refused: true, says: has lost query }
  - fire: drop
    expect: { refused: true }
  - prompt: drop
    expect: { outcome: pass, notifies: "Dropped from the plan: query" }
