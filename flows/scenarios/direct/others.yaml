version: 1
flow: direct
description: The person's edits and a teammate's commit are not the agent's to count, commit or squash.
files: { calc.go: add }
tests: { passed: [TestAdd] }
steps:
  - others:
      files: { a.go: a, b.go: b, c.go: c, d.go: d }
      commits: [{ subject: "feat: theirs", files: [a.go, b.go, c.go] }]
    write: { calc.go: sum }
    expect: { refused: false }
  - stop: {}
    expect: { refused: true, says: "Commit your work: calc.go.", omits: d.go }
  - commit: { subject: "fix: sum", files: [calc.go] }
  - stop: {}
    expect: { outcome: pass, notifies: "pass. 1 file; 1 test passes." }
