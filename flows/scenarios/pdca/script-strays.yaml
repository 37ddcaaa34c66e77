version: 1
flow: pdca
description: What a script changed outside the paths is never ordered undone or committed. The phase is partial, and the receipt says why.
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tides\n- **Commit:** `chore: tides`\n- **Allowed paths:** tide/**\n"
steps:
  - stop: {}
  - shell: ./generate
    changes: { tide/a.sh: tidy, stray.txt: x }
  - commit: { subject: "chore: tides", files: [tide/a.sh] }
    expect: { refused: false }
  - stop: {}
    expect: { state: review, says: Tier 1 is partial, omits: Undo }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
  - prompt: "yes"
    expect: { state: act, notifies: still waits }
  - prompt: accept
    expect: { outcome: partial, notifies: "Changed outside the paths of task 1: stray.txt", files: { .se/phases/phase-1/summary.md: { contains: "changed outside the plan's paths: stray.txt" } } }
