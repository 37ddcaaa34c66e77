version: 1
description: A question for the person ends the turn, and passes nothing.
flow: checklist
files: { TODO.md: "- [ ] deploy\n" }
steps:
  - ask: Which region?
  - stop: {}
    expect: { state: work, refused: false, let_through: true, notifies: Which region? }
  - stop: {}
    expect: { refused: true }
  - prompt: flowgate pause
  - stop: {}
    expect: { status: paused, refused: false }
