version: 1
description: Deleting an item finishes nothing until the person drops it.
flow: checklist
params: { list: docs/tasks.md }
files: { docs/tasks.md: "- [x] parser\n- [ ] printer\n" }
steps:
  - write: { docs/tasks.md: "- [x] parser\n" }
  - stop: {}
    expect: { refused: true, says: had 2 items and now has 1 }
  - fire: drop
    expect: { refused: true, vars: { agreed: 2 } }
  - prompt: drop
  - stop: {}
    expect: { outcome: pass, notifies: "Dropped: docs/tasks.md went from 2 items to 1" }
