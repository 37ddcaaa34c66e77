version: 1
description: A PASS does not cover a row that was removed, or whose test is skipped or gone.
flow: speckit
params: { begin: verify }
approved: [pytest]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, test_glob: "tests/**" } }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  tests/a.py: "def test_adds(): assert add(1, 1) == 2\ndef test_b(): assert sub(1, 1) == 0\n"
  f/tdd/cycle-log.md: "## Cycle 1: U1 adds\n"
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_add` |
    | U2 | subtracts | FR-2 | example | DONE | `tests/a.py::test_b` |
    | U3 | divides | FR-3 | example | PENDING | |
tests: { passed: ["tests/a.py::test_adds"], skipped: ["tests/a.py::test_b"] }
steps:
  - files:
      f/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_add` |
        | U2 | subtracts | FR-2 | example | DONE | `tests/a.py::test_b` |
  - write: { f/tdd/verification.md: "---\nverdict: PASS\n---\n" }
    agent: verifier
  - fire: check
    expect: { outcome: fail, says: [U3 was given up, the test of U1 is gone, the test of U2 is gone] }
