version: 1
description: The person's edits and a pull do not hold up the approval, which a plain yes gives.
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
  - others:
      files: { mine.go: a, theirs.go: b }
      commits: [{ subject: "feat: theirs", files: [theirs.go] }]
    stop: {}
  - prompt: Yes, please.
    expect: { state: work }
  - write: { .plan/phases/query/checklist.md: "- [x] search\n" }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n" }
  - stop: {}
    expect: { refused: true }
  - prompt: "yes"
    expect: { state: work }
  - prompt: drop
    expect: { outcome: pass, notifies: "Dropped: items of load" }
