version: 1
description: A failing check is mended before the review, with the suite green and the change committed.
flow: speckit
params: { checks: [lint] }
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
tests: { passed: ["tests/a.py::test_a"] }
commands: { lint: { code: 1, tail: unused import } }
expect: { state: checks, says: Make the checks pass (lint) }
steps:
  - stop: {}
    expect: { refused: true, says: [The check "lint" fails, unused import] }
  - write: { calc.py: tidy }
  - commands: { lint: 0 }
    tests: { failed: ["tests/a.py::test_a"] }
    fire: check
    expect: { refused: true, says: "`pytest` gave failed" }
  - tests: empty
    stop: {}
    expect: { refused: true, says: "Deleted or skipped: tests/a.py::test_a" }
  - tests: { passed: ["tests/a.py::test_b"], skipped: ["tests/a.py::test_a"] }
    fire: check
    expect: { refused: true, says: "Deleted or skipped: tests/a.py::test_a" }
  - tests: { passed: ["tests/a.py::test_a"] }
    stop: {}
    expect: { refused: true, says: "Commit your work: calc.py" }
  - commit: "style: drop an import"
  - fire: check
    expect: { state: verify }
