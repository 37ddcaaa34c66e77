version: 1
description: The person confirms the plan, and again each gated task. "ok" is not enough.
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
    risk_gates:
      - { task: 1, kind: dependency-removal, reason: Drops a tool, confirmation: "Drop it?" }
      - { task: 2, kind: schema-migration, reason: Rewrites the table, confirmation: "Rewrite it?" }
    ## Tasks
    ### Task 1: Tidy
    - **Commit:** `chore: tidy`
    - **Allowed paths:** tools/**
    ### Task 2: Next tide
    - **Commit:** `feat: next tide`
    - **Allowed paths:** tide/**
steps:
  - stop: {}
    expect: { state: gate, refused: false, notifies: ["Drop it?", "Rewrite it?"] }
  - prompt: ok
    expect: { state: gate }
  - fire: confirm
    expect: { refused: true }
  - shell: npm uninstall left-pad
    expect: { refused: true }
  - prompt: Confirm.
    expect: { state: gate, vars: { task: "1" }, files: { .se/phases/phase-1/gate-pending.json: { contains: "Drop it?" } } }
  - write: { tools/a.sh: tidy }
    expect: { refused: true }
  - prompt: confirm
    expect: { state: make, files: { .se/phases/phase-1/gate-pending.json: null } }
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
    expect: { state: gate, says: "Rewrite it?" }
  # What changed while the person was reading is shown again.
  - files:
      .se/specs/phase-1.md: |
        ## Goal
        Tell the next tide.
        ## Out of Scope
        - Currents
        ## Acceptance Criteria
        - `tide next` prints a time
        - An unknown port exits 2
    prompt: confirm
    expect: { state: gate, vars: { task: "" } }
  - prompt: confirm
  - prompt: confirm
    expect: { path: [pdca.do, tdd.red], vars: { task: "2" } }
