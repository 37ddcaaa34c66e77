version: 1
description: What a script changed before the flow was chosen is early work. It is named, and not ordered undone.
flow: triage
as_default: true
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
  - shell: python3 generate.py
    changes: { tides.go: package tides }
  - others: { files: { mine.go: a } }
    fire: plan
  - stop: {}
  - prompt: "yes"
    expect: { state: plan.draft, notifies: approve anyway }
  - prompt: approve
    expect: { state: plan.draft, says: [tides.go changed before, Leave tides.go], omits: [Undo, mine.go] }
  - prompt: approve anyway
    expect: { state: plan.work }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [x] validate\n", .plan/phases/query/checklist.md: "- [x] search\n" }
  - tests: { passed: [TestTides] }
    stop: {}
    expect: { says: Phase load is complete, omits: do not stop yet }
  - stop: {}
    expect: { notifies: "Accepted, though changed before the approval: tides.go" }
