version: 1
description: A test that is dropped to get tier 1 green makes the phase partial.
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
  - files: { tide/next.go: broken }
    commits: ["fix: oops"]
    tests: { passed: [TestNext], failed: [TestOld], tail: "want 3, got 4" }
  - stop: {}
  - write: { tide/next.go: "skip TestOld" }
  - commit: "test: adjust"
  - tests: { passed: [TestNext] }
  - stop: {}
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { state: act, notifies: "skipped or gone: TestOld" }
