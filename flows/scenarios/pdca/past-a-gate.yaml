version: 1
description: A run that the person sends past a gate no longer waits at it.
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
  - goto: review
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
    expect: { refused: false }
