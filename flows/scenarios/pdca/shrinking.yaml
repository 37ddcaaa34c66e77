version: 1
description: A plan or a list of criteria that shrinks is not complete until the person confirms it.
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
    ### Task 1: Tidy
    - **Commit:** `chore: tidy`
    - **Allowed paths:** tools/**
    ### Task 2: Next tide
    - **Commit:** `feat: next tide`
    - **Allowed paths:** tide/**
    ### Task 3: Last tide
    - **Commit:** `feat: last tide`
    - **Allowed paths:** tide/**
steps:
  - stop: {}
  - write:
      .se/phases/phase-1/plan.md: |
        risk_gates: []
        ## Tasks
        ### Task 1: Tidy
        - **Commit:** `chore: tidy`
        - **Allowed paths:** tools/**
        ### Task 2: Next tide
        - **Commit:** `feat: next tide`
        - **Allowed paths:** tide/**
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
  - stop: {}
    expect: { path: [pdca.do], refused: true, says: after it was agreed }
  - prompt: confirm
  - shell: git commit --amend --no-edit
    expect: { state: do }
  - write:
      .se/specs/phase-1.md: |
        ## Goal
        Tell the next tide.
        ## Out of Scope
        - Currents
        ## Acceptance Criteria
        - `tide next` prints a time
        - It prints something
  - prompt: confirm
    expect: { state: do }
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - commit: "test: next tide"
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: "feat: next tide"
  - stop: {}
    expect: { state: review }
  - files:
      .se/specs/phase-1.md: |
        ## Goal
        Tell the next tide.
        ## Out of Scope
        - Currents
        ## Acceptance Criteria
        - `tide next` prints a time
        - An unknown port exits 1
    stop: {}
    expect: { state: check, refused: true, says: not as it was agreed }
  - prompt: confirm
  - stop: {}
    expect: { state: review }
