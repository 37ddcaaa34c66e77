version: 1
description: Without commands.eval, the eval is evals/run.sh.
flow: pdca
tests: no_runner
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
    ### Task 1: Reword the prompt [[ VERIFY: eval ]]
    - **Commit:** `feat: reword`
    - **Allowed paths:** prompts/**
  evals/run.sh: exit 1
steps:
  - stop: {}
  - write: { prompts/a.txt: words }
  - commit: "feat: reword"
  - tests: { with: { bash evals/run.sh: failed } }
  - stop: {}
    expect: { path: [pdca.do], refused: true }
