version: 1
description: A test that the person deletes is not the agent's to bring back.
flow: speckit
params: { next: true, commit: false }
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
    | U2 | subtracts | FR-2 | example | PENDING | |
    | U3 | halves | FR-3 | example | PENDING | |
tests: { passed: ["tests/a.py::test_a"] }
steps:
  - others: { files: { tests/a.py: null } }
    write: { tests/b.py: "def test_b(): assert sub(1, 1) == 0\n" }
  - tests: { failed: ["tests/b.py::test_b"] }
    write: { calc.py: sub }
    expect: { state: speckit-cycle.green }
  - tests: { passed: ["tests/b.py::test_b"] }
    stop: {}
    expect: { state: speckit-cycle.refactor }
