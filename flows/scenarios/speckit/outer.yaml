version: 1
description: With outer, the acceptance test is opened and its units are left.
flow: speckit
params: { outer: true }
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
    | A1 | finds | AC-1 | example | PENDING | |
tests: { passed: ["tests/a.py::test_a"] }
steps:
  - write: { tests/b.py: "def test_b(): assert find()\n" }
  - tests: { passed: ["tests/a.py::test_a"], failed: ["tests/b.py::test_b"] }
    stop: {}
    expect: { outcome: partial, files: { f/tdd/test-list.md: { contains: RED } } }
