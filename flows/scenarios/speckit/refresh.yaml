version: 1
description: A refresh keeps ids and states, and may drop a behavior whose criterion is gone.
flow: speckit
params: { refresh: true, end: run, loop: inside-out }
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
    | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
    | U2 | old | FR-2 | example | PENDING | |
tests: { passed: ["tests/a.py::test_a"] }
steps:
  - write:
      f/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
  - stop: {}
    expect: { state: plan, refused: true, says: put back U2 }
  - write:
      f/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
        | U2 | old | FR-2 | example | DROPPED | |
  - fire: check
    expect: { outcome: pass }
