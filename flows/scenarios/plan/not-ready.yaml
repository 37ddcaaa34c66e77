version: 1
description: A plan is approved only when it is whole, short enough and ahead of the work.
flow: plan
params: { spec_lines: 2, overview_lines: 5 }
steps:
  - stop: {}
    expect: { refused: false }
  - prompt: approve
    expect: { state: draft, refused: true, says: .plan/overview.md does not exist }
  - write: { .plan/overview.md: "## Phases\n- [ ] load: Read\n- query\n\n\n\n", .plan/phases/old/spec.md: x }
  - prompt: approve
    expect:
      state: draft
      says:
        - ".plan/overview.md:3: expected a phase such as"
        - .plan/phases/load/spec.md is missing
        - .plan/phases/load/checklist.md has no
        - .plan/phases/old has no line in the overview
        - overview.md is over 5 lines
  - files:
      .plan/phases/old/spec.md: null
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
  - write: { .plan/phases/load/spec.md: "a\nb\nc\n" }
    expect: { says: "spec.md is over 2 lines: split the phase" }
  - stop: {}
    expect: { refused: false }
  - write: { .plan/phases/load/spec.md: "a\nb\n" }
  - shell: python3 generate.py
    changes: { tides.go: package tides }
  - prompt: approve
    expect: { state: draft, says: tides.go changed before the plan was approved }
  - prompt: approve anyway
    expect: { state: work }
