version: 1
description: An agent that just does the work passes by hooks alone, and flowgate keeps the records.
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
    ### Task 2: Manual
    - **Commit:** `docs: manual`
    - **Allowed paths:** docs/**
    ### Task 3: Tidy
    - **Commit:** `chore(deps): bump`
    - **Allowed paths:** tools/**
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** pending
    ### Phase 2: Tides
    **Goal:** Tides works end to end.
    **Status:** pending
  .se/state.json: '{"schema_version": 1, "mine": "kept", "integrations": {"other": 1}}'
  .se/.centaur: ""
steps:
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - commit: "test: next tide"
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: "feat: next tide"
    expect: { path: [pdca.do], says: Task 2 of 3 }
  - expect:
      holds:
        - 'data(".se/phases/phase-1/progress.json").completed_tasks == [1]'
  - write: { docs/tide.md: manual }
  - commit: "docs: manual"
    expect: { path: [pdca.do], says: Task 3 of 3 }
  - write: { tools/a.sh: bump }
    agent: executor
  - commit: "chore(deps): bump"
    agent: executor
  - stop: {}
    agent: executor
    expect: { state: review }
  - event: hook.session_start
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { outcome: pass, files: { .se/phases/phase-1/progress.json: null, .se/phases/phase-1/summary.md: { contains: "feat: next tide" } } }
  - expect:
      holds:
        - 'data(".se/verification/phase-1.json").strategy == "test" and data(".se/verification/phase-1.json").status == "pass"'
        - 'phases(".se/roadmap.md").current.id == "2"'
        - 'data(".se/state.json").current_phase == 2 and data(".se/state.json").mine == "kept"'
        - 'data(".se/state.json").integrations == {charter: false, centaur: true, other: 1}'
