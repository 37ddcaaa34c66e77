version: 1
description: An overview that cannot be understood is left untouched, and one that is gone ends nothing.
flow: plan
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
  - write: { .plan/overview.md: &damaged "## Phases\n- [ ] load: Read → pending\n- query\n" }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [x] validate\n" }
  - stop: {}
    expect: { refused: true, says: ".plan/overview.md:3: expected a phase", files: { .plan/overview.md: *damaged } }
  - files: { .plan/overview.md: null }
  - stop: {}
    expect: { state: work, refused: true, says: flowgate abort }
