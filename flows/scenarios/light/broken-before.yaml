version: 1
flow: everyday
as_default: true
description: A test that the agent's script broke before light was chosen did not fail "before the phase".
tests: { passed: [TestAdd], before: { passed: [TestAdd] } }
steps:
  - shell: python3 rewrite.py
    changes: { calc.go: broken }
  - tests: { failed: [TestAdd], before: { passed: [TestAdd] } }
    fire: light
  - write:
      .se/specs/phase-tides.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  - write: { .se/phases/phase-tides/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Cover\n- **Commit:** `test: tides`\n" }
  - write: { tide_test.go: test }
  - commit: { subject: "test: tides", files: [tide_test.go] }
  - stop: {}
    expect: { state: pdca.check, refused: true, says: "result is failed: TestAdd" }
