version: 1
description: The next test waits until this behavior is committed.
flow: speckit-cycle
files:
  calc.py: old
  tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | PENDING | `tests/a.py::test_a` |
steps:
  - write: { tests/a.py: "def test_a():\n  assert add(1, 1) == 2\n" }
  - tests: { failed: ["tests/a.py::test_a"] }
    write: { calc.py: new }
  - tests: { passed: ["tests/a.py::test_a"] }
    write: { tests/b.py: next }
    expect: { refused: true, state: green, says: Commit U1 first }
  - fire: check
  - write: { tests/b.py: next }
    expect: { refused: true, state: refactor, says: Commit U1 first }
  - commit: "feat: add"
  - write: { tests/b.py: next }
    expect: { outcome: pass }
