version: 1
description: Edits alone carry a deliberate break through, and code that does not load is none.
flow: speckit-cycle
files:
  calc.py: old
  tests/old.py: "def test_one():\n  assert one() == 1\n"
  tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | PENDING | `tests/a.py::test_a` |
tests: { passed: ["tests/a.py::test_a"] }
steps:
  - write: { tests/a.py: "def test_a():\n  assert add(1, 1) == 2\n" }
  - write: { calc.py: harmless }
    expect: { state: break }
  - fire: redo
    expect: { refused: true }
  - write: { calc.py: old }
  - fire: redo
  - stop: {}
  - tests: broken
    write: { calc.py: garbage }
    expect: { state: break }
  - tests: { failed: ["tests/a.py::test_a"] }
    write: { calc.py: mutant }
    expect: { state: restore }
  - tests: { passed: ["tests/a.py::test_a"] }
    write: { calc.py: old }
  - stop: {}
    expect: { state: refactor, refused: true, says: Commit U1 first }
