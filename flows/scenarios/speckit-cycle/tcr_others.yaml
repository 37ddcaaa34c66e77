version: 1
description: tcr discards only files that are wholly the agent's.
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
  - write: { calc.py: wrong, both.py: "wrong\n", pulled.py: first }
  - others:
      files: { mine.py: a, both.py: "wrong\ntheirs\n", pulled.py: theirs }
      commits: [{ subject: "feat: theirs", files: [pulled.py] }]
    shell: make generate
    changes: { table.py: made }
  - write: { pulled.py: theirs and wrong }
  - stop: {}
    expect:
      says: ["discarded the change to calc.py. Take", "It left both.py, pulled.py, table.py,"]
      omits: mine.py
      ran: --worktree -- 'calc.py'
