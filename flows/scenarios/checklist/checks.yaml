version: 1
description: A ticked list ends the run only once the checks pass.
flow: checklist
params: { checks: [lint] }
files: { TODO.md: "- [x] parser\n" }
steps:
  - commands: { lint: { code: 1, tail: unused import } }
    stop: {}
    expect: { refused: true, says: [The check "lint" fails, unused import] }
  - commands: { lint: 0 }
    stop: {}
    expect: { outcome: pass }
