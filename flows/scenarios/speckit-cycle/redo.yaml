version: 1
description: Only a failure of its own test is red, and only the person lets an older test change.
flow: speckit-cycle
params: { commit: false }
files:
  calc.py: old
  tests/old.py: "def test_one():\n  assert one() == 1\n"
  tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | PENDING | `tests/a.py::test_a` |
steps:
  - write: { tests/a.py: "def test_a():\n  assert add(1, 1) == 2\n" }
  - tests: broken
    stop: {}
    expect: { refused: true, says: cannot load is not red }
  - tests: { failed: ["tests/old.py::test_one"] }
    stop: {}
    expect: { refused: true, says: did not run }
  - write: { tests/old.py: "def test_one():\n  assert one()\n" }
  - tests: { failed: ["tests/a.py::test_a"] }
    stop: {}
    expect: { refused: true, says: "Changed or removed: test_one" }
  - prompt: waive
  - stop: {}
    expect: { state: green }
  - fire: redo
    expect: { state: red }
  - fire: check
  - tests: { passed: ["tests/a.py::test_a"], failed: ["tests/old.py::test_one"] }
    stop: {}
    expect: { refused: true, says: "These must pass: tests/old.py::test_one" }
  - tests: { passed: ["tests/a.py::test_a"] }
    write: { tests/b.py: next }
    expect: { outcome: pass }
