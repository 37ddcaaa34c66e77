version: 1
flow: pdca
description: The person's word for early work, and for a changed plan, is on the receipt.
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tides\n- **Commit:** `chore: tides`\n- **Allowed paths:** tide/**\n"
steps:
  - write: { .se/specs/notes.md: x }
  - shell: ./generate
    changes: { tide/early.sh: x }
  - write: { tide/early.sh: y }
  - stop: {}
    expect: { refused: true, says: tide/early.sh changed before the plan was agreed }
  - prompt: confirm
  - write: { .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tides\n- **Commit:** `chore: tides`\n- **Allowed paths:** **\n" }
  - prompt: confirm
  - write: { tide/a.sh: tidy }
  - commit: "chore: tides"
  - stop: {}
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { outcome: pass, notifies: ["work from before the plan: tide/early.sh", a change to the agreed spec or plan] }
