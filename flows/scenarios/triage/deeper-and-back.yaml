version: 1
flow: triage
description: The agent only goes deeper, and only the person goes back.
tests: { passed: [TestAdd] }
steps:
  - fire: direct
  - write: { a.go: a, b.go: b, c.go: c, d.go: d }
    expect: { refused: true, says: "Escalate: run `flowgate fire light`" }
  - fire: light
    expect: { state: light, says: set them aside }
  - fire: direct
    expect: { state: light, refused: true }
  - fire: full
  - fire: light
    expect: { state: full, refused: true }
  - prompt: Should we go direct?
    expect: { state: full }
  - prompt: Go light.
    expect: { state: light }
  - prompt: go direct
    expect: { state: direct }
  - fire: full
    expect: { state: full }
  - prompt: go direct
    expect: { state: direct }
