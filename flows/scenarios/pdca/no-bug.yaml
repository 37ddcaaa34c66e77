version: 1
description: Neither a word in a feature's title nor a word in a file's name changes what it is.
flow: pdca
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Add an error message\n- Commit: `feat: message`\n"
steps:
  - stop: {}
    expect: { says: next piece of behaviour, omits: shows the bug }
  - write: { tide/spec_loader.go: code }
    expect: { refused: true, says: No test is failing }
