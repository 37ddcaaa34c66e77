version: 1
description: The list is traced, covers each criterion and is tied to the tasks. A row born BASELINE is not skipped.
flow: speckit
params: { feature: 7-x, begin: plan, end: plan }
approved: [pytest, "pytest {file}::{name}"]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, single: "pytest {file}::{name}", test_glob: "tests/**" } }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  specs/7-x/spec.md: "1. **Given** a box, **Then** it finds\n2. **Given** none, **Then** it fails\n"
  specs/7-x/tasks.md: "- [X] T001 Start\n- [ ] T002 Find\n"
tests: { passed: ["tests/a.py::test_a"] }
steps:
  - stop: {}
    expect: { state: plan, refused: true, says: not a test list yet }
  - write:
      specs/7-x/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | A1 | finds | AC-1 | example | PENDING | |
        | U1 | folds | | example | PENDING | |
  - stop: {}
    expect: { refused: true, says: U1 must name }
  - write:
      specs/7-x/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | A1 | finds | AC-1 | example | PENDING | |
  - stop: {}
    expect: { refused: true, says: "the spec has 2, and the list 1" }
  - write:
      specs/7-x/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | A1 | finds | AC-1 | example | PENDING | |
        | A2 | fails | AC-2 | example | DONE | |
        | U1 | sorts | | characterization | BASELINE | |
  - write: { specs/7-x/tasks.md: "- [ ] T001 Start\n- [ ] T002 [A1] Find\n" }
  - stop: {}
    expect: { refused: true, says: T001 ticked }
  - write: { specs/7-x/tasks.md: "- [X] T001 Start\n- [ ] T002 [A1] Find\n" }
  - stop: {}
    expect: { refused: true, says: "No task has A2, U1" }
  - write: { specs/7-x/tasks.md: "- [X] T001 Start\n- [ ] T002 [A1] [A2] [U1] Find\n" }
  - files: { box.py: x }
    stop: {}
    expect: { refused: true, says: Put back box.py }
  - prompt: "yes"
  - fire: check
    expect: { refused: true, says: Put back box.py }
  - prompt: approve
    expect: { state: plan }
  - prompt: approve
    expect:
      outcome: pass
      notifies: "Accepted, though changed during plan: box.py"
      says: "A2, U1: back to PENDING"
      files: { specs/7-x/tdd/cycle-log.md: { contains: "## Baseline" } }
