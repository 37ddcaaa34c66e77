version: 1
description: A ticked list is not enough.
flow: checklist
files: { TODO.md: "- [x] lexer\n- [ ] parser\n- [ ] docs\n" }
steps:
  - write: { parser.go: "package parser\n", TODO.md: "- [x] lexer\n- [x] parser\n" }
  - stop: {}
    expect: { refused: true, says: had 3 items }
  - approve: drop
  - stop: {}
    expect: { refused: true, says: Commit each item on its own }
  - shell: git commit -nam "Add the parser"
    expect: { refused: true }
  - commit: Add the parser
  - tests: { failed: [TestParse] }
    stop: {}
    expect: { refused: true, says: TestParse }
  - write: { go.mod: "module parser\n" }
    expect: { confirm: true }
  - tests: { passed: [TestParse] }
    stop: {}
    expect: { outcome: pass }
