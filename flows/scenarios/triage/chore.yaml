version: 1
flow: triage
as_default: true
description: What a script changed before the choice is work, and mechanical work may be of any size.
config: { params: { direct: { max_files: 2 } } }
tests: { passed: [TestAdd] }
steps:
  - prompt: Rename Add to Sum.
    expect: { says: at most 2 files }
  - shell: gofmt -w -r 'Add -> Sum' .
    changes: { a.go: a, b.go: b, c.go: c }
  - stop: {}
    expect: { refused: true, says: "a.go, b.go, c.go changed during your commands" }
  - fire: direct
  - stop: {}
    expect: { refused: true, says: [3 files changed, fire chore] }
  - fire: chore
  - commit: Rename Add
  - stop: {}
    expect: { outcome: pass, notifies: [3 files, calls this work mechanical] }
