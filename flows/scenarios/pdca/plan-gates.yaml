version: 1
description: No code is written until the spec and the plan pass their gates.
flow: pdca
tests: { passed: [TestOld] }
steps:
  - stop: {}
    expect: { refused: true, says: does not exist }
  - write: { tide/next.go: code }
    expect: { refused: true, state: plan }
  - write: { .se/specs/phase-1.md: "## Goal\nx\n## Out of Scope\n- y\n## Acceptance Criteria\n- It prints a time\n" }
  - stop: {}
    expect: { refused: true, says: it has 1 }
  - write: { .se/specs/phase-1.md: "## Goal\nx\n## Out of Scope\n- y\n## Acceptance Criteria\n- It prints a time\n- It Works Correctly" }
  - stop: {}
    expect: { refused: true, says: vague }
  # Criteria come last, and the last has no line end.
  - write: { .se/specs/phase-1.md: "## Goal\nx\n## Out of Scope\n- y\n## Acceptance Criteria\n- It prints a time\n- It exits 0" }
  - write: { .se/phases/phase-1/plan.md: "## Tasks\n### Task 1: Next\n" }
  - stop: {}
    expect: { refused: true, says: has no risk_gates }
  - write: { .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Next [[ASK: which port?]]\n" }
  - stop: {}
    expect: { refused: true, says: "which port?" }
  - write: { .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Next\n" }
  - files: { tide/early.go: code }
    stop: {}
    expect: { refused: true, says: tide/early.go changed before the plan }
  - prompt: confirm
    expect: { path: [pdca.do, tdd.red], says: task 1 names no allowed paths }
