version: 1
description: A characterization test ends as BASELINE, after a deliberate break.
flow: speckit-cycle
params: { commit: false }
files:
  calc.py: old
  tests/old.py: "def test_one():\n  assert one() == 1\n"
  tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | characterization | PENDING | `tests/a.py::test_a` |
tests: { passed: ["tests/a.py::test_a"] }
steps:
  - write: { tests/a.py: "def test_a():\n  assert add(1, 1) == 2\n" }
  - fire: check
    expect: { state: break }
  - fire: check
    expect: { refused: true, says: has not been seen to fail }
  - files: { calc.py: mutant }
    tests: { failed: ["tests/a.py::test_a"] }
    fire: check
    expect: { state: restore }
  - files: { calc.py: nearly }
    tests: { passed: ["tests/a.py::test_a"] }
    fire: check
    expect: { refused: true, says: still in calc.py }
  - files: { calc.py: old }
    fire: check
    expect: { state: refactor }
  - fire: check
    expect: { outcome: pass, files: { tdd/test-list.md: { contains: BASELINE } } }
