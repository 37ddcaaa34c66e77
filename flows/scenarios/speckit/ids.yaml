version: 1
description: Only the behaviors that are named run, in their order.
flow: speckit
params: { ids: [u3, U2] }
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
    | U2 | subtracts | FR-2 | example | PENDING | |
    | U3 | halves | FR-3 | example | PENDING | |
tests: { passed: ["tests/a.py::test_a"] }
expect: { says: Behavior U3 }
steps:
  - write:
      f/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | A1 | finds | AC-1 | example | PENDING | |
        | U2 | subtracts | FR-2 | example | PENDING | |
        | U3 | halves | FR-3 | example | BLOCKED | |
    expect: { says: Behavior U2 }
