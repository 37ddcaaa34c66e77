version: 1
description: From an empty project to the end, with flowgate keeping the overview.
flow: plan
expect: { state: draft, says: "current_phase: phase1_name" }
steps:
  - write: { tides.go: package tides }
    expect: { refused: true }
  - write:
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
  - stop: {}
    expect: { state: draft, refused: false }
  - fire: approve
    expect: { state: draft, refused: true }
  - prompt: Approved.
    expect:
      state: work
      says: [Stations come from a CSV file, "- [ ] parse"]
      omits: overview.md
  - shell: ls
    expect: { says: "load: Read the stations → in_progress (0/2)" }
  # With nothing ticked yet, the first phase is guarded like any other.
  - stop: {}
    expect: { refused: true, says: ".plan/phases/load/checklist.md:1: parse" }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [ ] validate\n" }
    expect: { files: { .plan/overview.md: { contains: "in_progress (1/2)" } } }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n- [x] validate\n" }
    expect:
      state: work
      says: [Phase load is complete, decisions.md, Tides wrap at midnight, "- [ ] search"]
      files:
        .plan/overview.md: |
          # Tides
          current_phase: query
          ## Phases
          - [x] load: Read the stations → complete
          - [ ] query: Next tide → in_progress (0/1)
  - write: { .plan/phases/query/checklist.md: "- [x] search\n" }
    expect: { outcome: pass, files: { .plan/overview.md: { contains: "- [x] query: Next tide → complete\n" } } }
