version: 1
description: Only the verifier's review counts, and only for the code that it saw.
flow: ship
files: { TODO.md: "- [x] parser\n", parser.go: "package parser\n" }
steps:
  - commands: { lint: { code: 1, tail: "parser.go:1: missing comment" } }
    stop: {}
    expect: { state: work, refused: true, says: missing comment }
  - commands: { lint: { code: 0 } }
    stop: {}
    expect: { state: review }
  - write: { out/review.json: '{"status": "pass"}' }
    expect: { refused: true, files: { out/review.json: null } }
  - write: { out/review.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { state: signoff, refused: false }
  - write: { parser.go: "package parser // one more thing\n" }
  - approve: {}
    expect: { state: signoff, refused: true, says: parser.go }
  - fire: rework reason="the review is stale"
    expect: { state: work, vars: { rounds: 1 } }
