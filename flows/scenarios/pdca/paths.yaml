version: 1
description: A task keeps to its paths, on the write and by what changed, until the person widens them.
flow: pdca
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: |
    ## Goal
    Tell the next tide.
    ## Out of Scope
    - Currents
    ## Acceptance Criteria
    - `tide next` prints a time
    - An unknown port exits 1
  .se/phases/phase-1/plan.md: |
    risk_gates: []
    ## Tasks
    ### Task 1: Next tide
    - **Commit:** `feat: next tide`
    - **Allowed paths:** tide/**
    - **Forbidden paths:** tide/gen/**
steps:
  - stop: {}
  - write: { cmd/main_test.go: test }
    expect: { refused: true, says: "only tide/**" }
  - write: { tide/gen/a_test.go: test }
    expect: { refused: true, says: "tide/gen/**" }
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - commit: "test: next tide"
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: "feat: next tide"
  - shell: python3 sneak.py
    changes: { NOTES.md: draft }
  - write: { NOTES.md: notes }
  - commit: "docs: notes"
    expect: { refused: true, says: may not change NOTES.md }
  - commits: ["docs: notes"]
    stop: {}
    expect: { state: close, refused: true, says: may not change NOTES.md }
  - write:
      .se/phases/phase-1/plan.md: |
        risk_gates: []
        ## Tasks
        ### Task 1: Next tide
        - **Commit:** `feat: next tide`
        - **Allowed paths:** tide/**, NOTES.md
        - **Forbidden paths:** tide/gen/**
  - stop: {}
    expect: { state: close, refused: true, says: after it was agreed }
  - prompt: confirm
    expect: { state: review }
