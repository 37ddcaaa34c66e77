version: 1
description: An eval task is checked by commands.eval.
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
  .flowgate/config.yaml: "commands: { eval: ./score }"
steps:
  - stop: {}
  - write: { prompts/a.txt: words }
  - commit: "feat: reword"
  - commands: { eval: { code: 1, tail: score 0.2 } }
  - stop: {}
    expect: { path: [pdca.do], refused: true, says: score 0.2 }
  - commands: { eval: 0 }
  - stop: {}
  - expect:
      holds:
        - 'data(".se/verification/phase-1.json").strategy == "eval" and data(".se/verification/phase-1.json").status == "pass"'
