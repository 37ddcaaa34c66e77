version: 1
description: A test that passes at once must catch a deliberate break.
flow: speckit-cycle
params: { commit: false }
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
  - stop: {}
    expect: { state: break }
  - stop: {}
    expect: { refused: true, says: has not been seen to fail }
  - files: { tests/helper.py: broken instead }
    stop: {}
    expect: { refused: true, says: tests/helper.py changed after the test was seen }
  - files: { calc.py: mutant, tests/helper.py: null }
    tests: { failed: ["tests/a.py::test_a"] }
    stop: {}
    expect: { state: restore }
  - files: { calc.py: nearly }
    tests: { passed: ["tests/a.py::test_a"] }
    stop: {}
    expect: { refused: true, says: still in calc.py }
  - files: { calc.py: old }
    stop: {}
    expect: { state: refactor }
  - stop: {}
    expect: { outcome: pass, files: { tdd/test-list.md: { contains: DONE } } }
