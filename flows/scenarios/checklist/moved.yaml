version: 1
description: A list that is moved is followed, and moving it ticks nothing.
flow: checklist
files: { TODO.md: "- [ ] parser\n- [ ] move this to done/\n" }
steps:
  - write: { TODO.md: "- [x] move this to done/\n- [x] parser\n" }
  - write: { TODO.md: "- [x] parser\n- [ ] move this to done/\n" }
  - write: { TODO.md: null, done/parser.md: "- [x] parser\n- [ ] move this to done/\n" }
  - stop: {}
    expect: { refused: true, says: "done/parser.md:2: move this" }
  - write: { done/parser.md: "- [x] parser\n- [x] move this to done/\n" }
  - stop: {}
    expect: { outcome: pass, omits: note }
