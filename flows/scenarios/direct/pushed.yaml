version: 1
flow: direct
description: Commits that a remote has are noted, not squashed. So is a script's change that is left uncommitted.
files: { calc.go: add }
tests: { passed: [TestAdd] }
steps:
  - write: { calc.go: one }
  - commit: "feat: one"
  - write: { calc.go: two }
  - commit: { subject: "feat: two", pushed: true }
  - shell: python3 generate.py
    changes: { table.go: rows }
  - stop: {}
    expect: { outcome: pass, notifies: [2 commits where one was due, "not committed: table.go"] }
