version: 1
description: A green suite with a criterion unmet is partial; accepting puts the follow-ups on the roadmap.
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
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** in-progress
steps:
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - commit: "test: next tide"
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: "feat: next tide"
  - stop: {}
  - write: { .se/verification/review-1.json: '{"status": "pass", "unmet_criteria": ["An unknown \"port\" exits 1"]}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { state: act, refused: false, notifies: An unknown "port" exits 1 }
  - fire: accept
    expect: { refused: true }
  - prompt: accept
    expect: { outcome: partial, files: { .se/roadmap.md: { contains: Follow-ups from phase 1 } } }
  - expect:
      holds:
        - 'phases(".se/roadmap.md").complete and data(".se/state.json").completed and data(".se/state.json").current_phase == 1'
