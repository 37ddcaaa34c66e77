version: 1
flow: one-step
description: A new record takes a free number and follows the project's template. Older ones are left alone.
params: { step: decision }
files:
  .claude/knowledge/charter/rules.md: rules
  .claude/knowledge/adr/0000-template.md: "# Title\n## Problem\n## Choice\n"
  .claude/knowledge/adr/0001-old.md: no sections
steps:
  - write: { .claude/knowledge/adr/0001-store.md: "## Problem\nSize.\n## Choice\n" }
  - stop: {}
    expect: { refused: true, says: [needs a number that no other record has, "nothing under ## Choice"], omits: 0001-old }
  - write:
      .claude/knowledge/adr/0001-store.md: null
      .claude/knowledge/adr/0002-store.md: "## Problem\nSize.\n## Choice\nCSV.\n"
  - stop: {}
    expect: { outcome: pass }
