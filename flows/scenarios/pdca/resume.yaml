version: 1
description: Progress is taken up from progress.json, and a replan keeps only the tasks that are still the same.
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
    ### Task 1: Tidy
    - **Commit:** `chore: tidy`
    - **Allowed paths:** tools/**
    ### Task 2: Bump
    - **Commit:** `chore: bump`
    - **Allowed paths:** tools/**
  .se/phases/phase-1/progress.json: '{"phase": 1, "current_task": 2, "completed_tasks": [1]}'
steps:
  - stop: {}
    expect: { path: [pdca.do], says: Task 2 of 2 }
  - write: { .se/phases/phase-1/progress.json: '{"completed_tasks": [1, 2]}' }
    expect: { refused: true }
  - prompt: replan
    expect: { state: plan }
  - write:
      .se/phases/phase-1/plan.md: |
        risk_gates: []
        ## Tasks
        ### Task 1: Another job
        - **Commit:** `chore: other`
        - **Allowed paths:** tools/**
  - stop: {}
    expect: { path: [pdca.do], says: "Task 1 of 1: Another job" }
