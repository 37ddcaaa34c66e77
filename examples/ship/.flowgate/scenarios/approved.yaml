version: 1
description: The list is finished, the verifier passes it and the person approves.
flow: ship
files: { TODO.md: "- [ ] parser\n" }
steps:
  - stop: {}
    expect: { state: work, refused: true, says: parser }
  - shell: git push
    expect: { refused: true }
  - write: { TODO.md: "- [x] parser\n" }
  - commands: { lint: { code: 0 } }
  - stop: {}
    expect: { state: review }
  - write: { out/review.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
  - prompt: LGTM!
    expect: { state: done, outcome: pass }
