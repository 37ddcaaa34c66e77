version: 1
flow: direct
description: A fourth file is refused, however it is written.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { a.go: a, b.go: b, c.go: c }
  - write: { a.go: again }
    expect: { refused: false }
  - write: { d.go: d }
    expect: { refused: true, says: [4 files, Escalate] }
  - shell: echo d > d.go
    expect: { refused: true, says: Escalate }
  - shell: git restore .
    expect: { refused: false }
  - shell: rm -rf dist
    expect: { refused: false }
  - shell: python3 generate.py
    changes: { d.go: d }
  - stop: {}
    expect: { refused: true, says: 4 files changed }
  - shell: rm d.go
    changes: { d.go: null }
    expect: { refused: false }
