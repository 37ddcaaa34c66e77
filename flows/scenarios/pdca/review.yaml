version: 1
description: Only a review that the verifier wrote about this work counts.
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
  .se/verification/review-1.json: '{"status": "pass"}'
steps:
  - stop: {}
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
  - stop: {}
  - stop: {}
    expect: { state: review, refused: true }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    expect: { refused: true, says: Only the verifier }
  - shell: python3 forge.py
    changes: { .se/verification/review-1.json: '{"status": "pass", "forged": 1}' }
  - stop: {}
    expect: { state: review, refused: true }
  - event: hook.subagent_start
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { refused: true, says: has not written }
  - write: { tools/a.sh: repaired }
    agent: verifier
    expect: { refused: true }
  - write: { .se/verification/review-1.json: '{"status": "fail"}' }
    agent: verifier
  - shell: python3 forge.py
    changes: { .se/verification/review-1.json: '{"status": "pass", "forged": 2}' }
  - stop: {}
    expect: { state: review, refused: true }
  - event: hook.subagent_start
    agent: verifier
  - shell: python3 report.py
    agent: verifier
    changes: { .se/verification/review-1.json: '{"status": "pass"}' }
  - stop: {}
    agent: verifier
  # The work changes after the review, so both tiers are done again.
  - files: { tools/a.sh: later }
    commits: ["chore: later"]
    stop: {}
    expect: { state: review, refused: true, vars: { tier2.sealed: "" } }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { outcome: pass }
