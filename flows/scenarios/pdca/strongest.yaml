version: 1
description: A chore marked VERIFY none does not excuse the feat beside it.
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
    ### Task 1: Tidy [[ VERIFY: none ]]
    - **Commit:** `chore(deps): y`
    - **Allowed paths:** tools/**
    ### Task 2: Next tide
    - **Commit:** `feat!: x`
    - **Allowed paths:** tide/**
steps:
  - stop: {}
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
    expect: { path: [pdca.do, tdd.red] }
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - commit: "test: next tide"
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: "feat(API): x"
  - stop: {}
  - expect:
      holds:
        - 'data(".se/verification/phase-1.json").strategy == "test" and data(".se/verification/phase-1.json").status == "pass"'
