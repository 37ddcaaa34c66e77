version: 1
description: With a runner that names no test, a check is not mended by emptying the suite.
flow: speckit
params: { checks: [lint], end: run }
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
tests: passed
commands: { lint: 1 }
steps:
  - commands: { lint: 0 }
    tests: empty
    stop: {}
    expect: { state: checks, refused: true, says: "`pytest` runs no test" }
