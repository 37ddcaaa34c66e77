version: 1
description: With run_tests a phase ends at a stop, and only on a passing suite.
flow: plan
params: { run_tests: true }
files:
  .plan/overview.md: |
    # Tides
    current_phase: load
    ## Phases
    - [ ] load: Read the stations → pending
    - [ ] query: Next tide → pending
  .plan/phases/load/spec.md: Stations come from a CSV file.
  .plan/phases/load/checklist.md: "- [ ] parse\n- [ ] validate\n"
  .plan/phases/query/spec.md: Tides wrap at midnight.
  .plan/phases/query/checklist.md: "- [ ] search\n"
steps:
  - prompt: continue
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [x] validate\n" }
    expect: { vars: { phase: load } }
  - tests: { status: failed, failed: [TestParse] }
  - stop: {}
    expect: { refused: true, says: TestParse, vars: { phase: load } }
  - write: { tides.go: package tides }
  - tests: { status: passed, passed: [TestParse] }
  - stop: {}
    expect: { refused: true, says: Tides wrap at midnight, vars: { phase: query } }
  - write: { .plan/phases/query/checklist.md: "- [x] search\n" }
  - stop: {}
    expect: { refused: false, outcome: pass }
