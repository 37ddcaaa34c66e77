version: 1
description: A characterization test needs the code as it was, and a list that can be read.
flow: speckit-cycle
files:
  calc.py: old
  tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | characterization | PENDING | `tests/a.py::test_a` |
tests: { passed: ["tests/a.py::test_a"] }
steps:
  - write: { tests/a.py: "def test_a():\n  assert add(1, 1) == 2\n" }
  - files: { calc.py: bent }
    fire: check
    expect: { state: red, refused: true, says: "Put back calc.py: your own lines only" }
  - files:
      calc.py: old
      tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | characterization | PENDING | `tests/a.py::test_a` |
        | U2 | halves | FR-1 | example | SOON | |
    fire: check
    expect: { state: red, refused: true, says: Mend tdd/test-list.md first }
