version: 1
description: A row marked BASELINE before its test exists gets its cycle, ahead of the others.
flow: speckit
approved: [pytest, "pytest {file}::{name}"]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, single: "pytest {file}::{name}", test_glob: "tests/**" } }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  tests/a.py: "def test_a(): assert add(1, 1) == 2\n"
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | A1 | finds | AC-1 | example | PENDING | |
    | U1 | sorts | | characterization | BASELINE | `tests/a.py::test_sorts` |
tests: { passed: ["tests/a.py::test_a"] }
expect: { path: [speckit.run, speckit-cycle.red], says: "Behavior U1: sorts" }
steps:
  - write: { tests/b.py: "def test_other(): pass\n" }
  - stop: {}
    expect: { refused: true, says: characterization test must pass }
