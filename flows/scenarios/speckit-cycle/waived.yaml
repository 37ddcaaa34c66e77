version: 1
description: What a script changed is named and not ordered undone, and the person's waiver is on the receipt.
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
  - shell: make format
    changes: { calc.py: formatted, tests/old.py: "def test_one():\n  assert one()\n" }
  - fire: check
    expect: { refused: true, says: [test_one, "may be the person's doing"], omits: Put that back }
  - prompt: waive
  - fire: check
    expect: { state: break }
  - tests: { failed: ["tests/a.py::test_a"] }
    write: { calc.py: mutant }
    expect: { state: restore }
  - others: { files: { mine.py: a } }
    shell: make generate
    changes: { table.py: made }
  - tests: { passed: ["tests/a.py::test_a"] }
    write: { calc.py: formatted }
  - fire: check
    expect: { state: refactor }
  - fire: check
    expect: { outcome: pass, notifies: ["Waived in U1: test_one", "Not as before the deliberate break: table.py"] }
