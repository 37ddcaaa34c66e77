version: 1
flow: triage
as_default: true
description: The person's wish for no commit is relayed, and noted.
tests: { passed: [TestAdd] }
steps:
  - prompt: Fix it. Don't commit, I will.
  - fire: direct
    expect: { says: commit=false }
  - write: { a.go: a }
  - stop: {}
    expect: { refused: true, says: Commit your work }
  - fire: direct commit=false
  - stop: {}
    expect: { outcome: pass, notifies: [1 file, you asked for none] }
