version: 1
description: A task that turns out to be testable is done test first.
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
    ### Task 1: Next tide [[ NO-TEST: only wiring ]]
    - **Commit:** `chore: wire`
    - **Allowed paths:** tide/**
steps:
  - stop: {}
    expect: { path: [pdca.do] }
  - fire: upgrade
    expect: { path: [pdca.do, tdd.red] }
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - commit: "test: next tide"
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: "chore: wire"
  - stop: {}
  - expect:
      holds:
        - 'data(".se/verification/phase-1.json").strategy == "test"'
