version: 1
description: A folder in the newer layout is carried on in that layout.
flow: pdca
tests: no_runner
files:
  .se/state.json: '{"schema_version": 3}'
  .se/plans/phase-1.md: |
    ## Files
    - tools/a.sh
    ## Tasks
    ### Task 1: Tidy
    - Commit: `chore: tidy`
    ## Acceptance criteria
    - It exits 0
    - It prints nothing
    ## Risks
    - None worth a stop. confirm: no
    ## Proof
    Run it.
steps:
  - stop: {}
    expect: { path: [pdca.do] }
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
  - stop: {}
    expect: { says: .se/verification/phase-1.review.json }
  - write: { .se/verification/phase-1.review.json: '{"record_version": 1, "review": "complete", "criteria": [{"text": "a", "status": "met"}], "findings": []}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { outcome: pass, files: { .se/specs/phase-1.md: null } }
  - expect:
      holds:
        - 'data(".se/verification/phase-1.json").record_version == 1 and data(".se/state.json").schema_version == 3'
        - 'data(".se/verification/phase-1.json").source.plan_blob == blob(".se/plans/phase-1.md")'
