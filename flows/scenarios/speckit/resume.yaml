version: 1
description: A half-finished behavior comes first, and its failing test is no red baseline.
flow: speckit
params: { resume: true }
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
    | U2 | subtracts | FR-2 | example | PENDING | |
    | U1 | adds | FR-1 | example | RED | `tests/a.py::test_a` |
tests: { failed: ["tests/a.py::test_a"] }
expect: { says: Behavior U1 }
steps:
  - write: { calc.py: add }
    expect: { state: speckit-cycle.green }
