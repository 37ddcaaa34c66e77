version: 1
description: With tcr, red discards the change and green commits it.
flow: speckit-cycle
params: { tcr: true }
files:
  calc.py: old
  tests/old.py: "def test_one():\n  assert one() == 1\n"
  tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | PENDING | `tests/a.py::test_a` |
tests: { failed: ["tests/a.py::test_a"] }
steps:
  - write: { tests/a.py: "def test_a():\n  assert add(1, 1) == 2\n" }
  - write: { calc.py: wrong }
  - stop: {}
    expect: { state: green, says: discarded the change to calc.py, ran: git restore }
  - files: { notes.txt: "the person's" }
    prompt: go on
    expect: { holds: ['len(changed("green")) == 0'] }
  - write: { calc.py: right }
  - tests: { passed: ["tests/a.py::test_a"] }
    stop: {}
    expect: { state: refactor, ran: "feat: adds (U1)" }
  - write: { calc.py: tidy }
  - stop: {}
    expect: { state: refactor, ran: "refactor: adds (U1)" }
  - write: { calc.py: wrong }
  - tests: { failed: ["tests/a.py::test_a"] }
    stop: {}
    expect: { state: refactor, ran: git restore }
  - prompt: go on
    expect: { state: refactor }
