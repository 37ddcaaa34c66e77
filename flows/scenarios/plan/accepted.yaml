version: 1
description: A plan that is accepted in the host's plan mode is the spec, and its boxes are the checklist.
flow: plan
steps:
  - stop: { planning: true }
    expect: { state: draft }
  - accept_plan: "# Tides\nRead the stations from a CSV file.\n- [ ] parse\n- [ ] validate\n"
    expect: { state: work, vars: { phase: phase1_accepted }, says: Read the stations from a CSV file }
  - stop: { waiting_for: [make] }
    expect: { refused: true, says: 'waiting for "make"' }
  - stop: { waiting_for: [make] }
    expect: { refused: false }
  - write: { .plan/phases/phase1_accepted/checklist.md: "- [x] parse\n- [x] validate\n" }
    expect: { outcome: pass }
