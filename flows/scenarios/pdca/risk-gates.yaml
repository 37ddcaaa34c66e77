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
    expect: { path: [pdca.plan], refused: false, notifies: ["Drop it?", "Rewrite it?"] }
  - prompt: ok
    expect: { path: [pdca.plan] }
  - fire: confirm
    expect: { refused: true }
  - shell: npm uninstall left-pad
    expect: { refused: true }
  - shell: git log --oneline | head
    expect: { refused: false }
  - write: { .se/phases/phase-1/plan.md: "risk_gates: []" }
    expect: { refused: true }
  - prompt: Confirm.
    expect: { path: [pdca.do], vars: { task.id: "1", risks.waiting: true }, files: { .se/phases/phase-1/gate-pending.json: { contains: "Drop it?" } } }
  - write: { tools/a.sh: tidy }
    expect: { refused: true }
  - fire: upgrade
    expect: { refused: true }
  - stop: {}
    expect: { refused: false, vars: { risks.waiting: true } }
  - prompt: confirm
    expect: { path: [pdca.do], files: { .se/phases/phase-1/gate-pending.json: null } }
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
    expect: { path: [pdca.do], says: "Rewrite it?" }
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
    expect: { path: [pdca.plan], vars: { task.id: "", risks.waiting: true } }
  - prompt: confirm
  - prompt: confirm
    expect: { path: [pdca.do, tdd.red], vars: { task.id: "2" } }
