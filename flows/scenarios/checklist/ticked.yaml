version: 1
description: No list and an open item both hold the agent; a ticked list ends the run.
flow: checklist
expect: { says: It does not exist yet }
steps:
  - stop: {}
    expect: { state: work, refused: true, says: TODO.md does not exist }
  - write: { TODO.md: "- [x] parser\n- [ ] printer\n" }
    expect: { vars: { agreed: 2 } }
  - stop: {}
    expect: { refused: true, says: "TODO.md:2: printer", omits: parser }
  - write: { TODO.md: "- [x] parser\n- [x] printer\n" }
  - stop: {}
    expect: { state: done, outcome: pass, refused: false }
