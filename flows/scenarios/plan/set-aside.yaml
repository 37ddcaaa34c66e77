version: 1
description: An edit from before the flow was chosen must be undone, and can be.
flow: everyday
as_default: true
tests: { passed: [TestTides] }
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
  - write: { tides.go: package tides }
  - fire: plan
  - prompt: approve
    expect: { state: plan.draft, says: Undo your own edits to tides.go }
  - write: { tides.go: null }
    expect: { refused: false }
  - prompt: approve
    expect: { state: plan.work }
