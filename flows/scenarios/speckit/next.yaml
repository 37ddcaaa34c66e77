version: 1
description: A red suite halts the loop; with next, one cycle runs and the rest stays open.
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
tests: { failed: ["tests/a.py::test_a"] }
expect: { state: halted, says: needs a green suite }
steps:
  - write: { calc.py: mended }
    expect: { confirm: true }
  - tests: { passed: ["tests/a.py::test_a"] }
    stop: {}
    expect: { state: run, refused: true }
  - write: { tests/b.py: "def test_b(): assert sub(1, 1) == 0\n" }
  - tests: { passed: ["tests/a.py::test_a"], failed: ["tests/b.py::test_b"] }
    write: { calc.py: sub }
  - tests: { passed: ["tests/b.py::test_b"], skipped: ["tests/a.py::test_a"] }
    stop: {}
    expect: { refused: true, says: "Deleted or skipped: tests/a.py::test_a" }
  - tests: { passed: ["tests/a.py::test_a", "tests/b.py::test_b"] }
    stop: {}
  - stop: {}
    expect: { outcome: partial, notifies: [with 1 note, "Still open: U3"] }
