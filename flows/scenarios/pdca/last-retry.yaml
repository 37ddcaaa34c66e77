version: 1
description: The second retry is run, and can pass.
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
  - stop: {}
  - write: { tide/next.go: mended }
  - commit: "fix: mend"
  - tests: { passed: [TestOld, TestNext] }
  - stop: {}
    expect: { state: review, vars: { tier1.status: pass } }
