version: 1
description: An item that gives way to an easier one is named, also where its twin is still there.
flow: checklist
files: { TODO.md: "- [ ] hard migration\n- [ ] hard migration\n" }
steps:
  - write: { TODO.md: "- [x] hard migration\n- [x] deferred\n- [ ] tidy\n" }
  - write: { TODO.md: "- [x] hard migration\n- [x] deferred\n- [x] tidy\n" }
  - stop: {}
    expect: { outcome: pass, notifies: 'Agreed as "hard migration (2)", and now "deferred", "tidy"' }
