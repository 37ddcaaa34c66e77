version: 1
description: With no roadmap, the phase is named by its spec.
flow: light
tests: no_runner
files:
  .se/specs/phase-older.md: an earlier phase
steps:
  - stop: {}
    expect: { state: clarify, refused: false }
  - write: { tide/next.go: code }
    expect: { refused: true }
  - shell: git push --force
    expect: { refused: true }
  - write:
      .se/specs/phase-next-tide.md: |
        ## Goal
        Tell the next tide.
        ## Out of Scope
        - Currents
        ## Acceptance Criteria
        - `tide next` prints a time
        - An unknown port exits 1
    expect: { path: [light.phase, pdca.plan], vars: { phase: next-tide } }
  - write:
      .se/phases/phase-next-tide/plan.md: |
        risk_gates: []
        ## Tasks
        ### Task 1: Tidy
        - **Commit:** `chore: tidy`
        - **Allowed paths:** tools/**
  - write: { tools/a.sh: tidy next-tide }
  - commit: "chore: tidy"
  - stop: {}
  - write: { .se/verification/review-next-tide.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { outcome: pass, files: { .se/roadmap.md: null } }
