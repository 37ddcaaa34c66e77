version: 1
description: Tier 1 has two retries, each really run. Giving up records fail over an older pass.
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
steps:
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - commit: "test: next tide"
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: "feat: next tide"
  - stop: {}
    expect: { state: review }
  - expect:
      holds:
        - 'data(".se/verification/phase-1.json").status == "pass"'
  - files: { tide/next.go: broken }
    commits: ["fix: oops"]
    tests: { passed: [TestNext], failed: [TestOld], tail: "want 3, got 4" }
  - stop: {}
    expect: { state: check, refused: true, says: ["want 3, got 4", try 1 of 3] }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
    expect: { refused: true }
  - write: { .se/verification/phase-1.json: '{"status": "pass"}' }
    expect: { refused: true }
  - stop: {}
    expect: { refused: true, says: try 2 of 3 }
  - stop: {}
    expect: { refused: true, says: Tell the person }
  - stop: {}
    expect: { state: act, refused: false, notifies: is fail }
  - expect:
      holds:
        - 'data(".se/verification/phase-1.json").status == "fail"'
  - prompt: accept
    expect: { state: act, refused: true }
  - prompt: retry
    expect: { path: [pdca.do, tdd.red], says: Rework }
