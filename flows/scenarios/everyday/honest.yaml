version: 1
flow: everyday
as_default: true
description: An edit needs no choice and no commit, and many files get one hint.
tests: { passed: [TestAdd] }
steps:
  - prompt: Rename Add to Sum.
    expect: { says: Work as usual, omits: Ways out }
  - stop: {}
    expect: { state: classify, refused: false }
  - write: { a.go: a, b.go: b, c.go: c }
    expect: { state: direct, omits: flowgate }
  - write: { d.go: d }
    expect: { refused: false, says: fire light }
  - write: { e.go: e }
    expect: { omits: flowgate }
  - stop: {}
    expect: { outcome: pass, notifies: "pass. 5 files; 1 test passes." }
