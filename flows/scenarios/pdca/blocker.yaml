version: 1
description: A blocker keeps the phase open, and nothing is reviewed again until the person asks.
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
steps:
  - stop: {}
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
  - stop: {}
  - write: { .se/verification/review-1.json: '{"status": "pass", "new_findings": ["blocker — tools/a.sh:1 — holds a token — leak — remove it"]}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { state: act, notifies: holds a token }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
    expect: { refused: true }
  - prompt: accept
    expect: { refused: true }
  - prompt: retry
    expect: { path: [pdca.do] }
  - write: { tools/a.sh: clean }
  - commit: "chore: tidy"
  - stop: {}
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { outcome: pass }
