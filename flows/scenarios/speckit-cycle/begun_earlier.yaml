version: 1
description: A red that is in the log counts, and the tests say where the behavior stands.
flow: speckit-cycle
files:
  calc.py: old
  tests/old.py: "def test_one():\n  assert one() == 1\n"
  tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | RED | `tests/a.py::test_a` |
  tests/a.py: "assert add(1, 1) == 2\n"
  tdd/cycle-log.md: "## Cycle 1: U1 adds\n- test: `tests/a.py::test_a`\n- red: `pytest`\n"
tests: { failed: ["tests/a.py::test_a"] }
expect: { state: green }
steps:
  - files: { tests/old.py: "" }
  - write:
      tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | BLOCKED | `tests/a.py::test_a` |
    expect: { state: green } # giving up does not excuse a weakened test
  - files: { tests/old.py: "def test_one():\n  assert one() == 1\n" }
    prompt: go on
    expect: { outcome: partial }
