version: 1
description: What the person changes, in tests too, is not the agent's to put back or commit.
flow: speckit-cycle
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
  - others: { files: { tests/old.py: "def test_two():\n  assert two() == 2\n", calc.py: theirs } }
    write: { calc.py: theirs and right }
    expect: { state: green, files: { tdd/cycle-log.md: { contains: "source before red: none" } } }
  - others:
      files: { tests/more.py: "", lib.py: pulled }
      commits: [{ subject: "feat: theirs", files: [lib.py], sha: abcdef1 }]
    shell: make generate
    changes: { table.py: made }
  - tests: { passed: ["tests/a.py::test_a"] }
    stop: {}
    expect: { state: refactor }
  - stop: {}
    expect:
      says: ["together: calc.py, tests/a.py.", Stage only your own lines of calc.py]
      omits: [old.py, more.py, lib.py, table.py]
  - commit: { subject: "feat: adds", files: [calc.py, tests/a.py] }
  - stop: {}
    expect: { outcome: pass, notifies: "not committed: table.py", holds: ['not (doc("tdd/cycle-log.md").text contains "abcdef1")'] }
