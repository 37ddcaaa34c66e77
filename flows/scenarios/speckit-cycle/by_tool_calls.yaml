version: 1
description: An agent that just works gets through a cycle without a stop.
flow: speckit-cycle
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
    write: { calc.py: stub }
    expect: { state: red, says: only the stub }
  - tests: { failed: ["tests/a.py::test_a"] }
    write: { calc.py: wrong }
    expect: { state: green, files: { tdd/cycle-log.md: { contains: "- source before red: calc.py" } } }
  - commit: "feat: add"
    expect: { refused: true, says: does not pass yet }
  - write: { tests/a.py: "" }
    expect: { refused: true }
  - write: { calc.py: right }
  - tests: { passed: ["tests/a.py::test_a"] }
    commit: "feat: add"
    expect: { state: refactor }
  - write: { calc.py: tidy }
  - commit: "refactor: tidy"
  - write: { tests/b.py: next }
    expect: { outcome: pass, files: { tdd/cycle-log.md: { contains: "- refactor: calc.py" } } }
