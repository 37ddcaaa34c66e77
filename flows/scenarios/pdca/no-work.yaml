version: 1
description: An empty commit is no work. A task that changes no file says so, and the receipt names it.
flow: pdca
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tidy\n- Commit: `chore: tidy`\n### Task 2: Split\n- Commit: `refactor: split`\n"
steps:
  - stop: {}
  - commit: { subject: "chore: tidy", files: [] }
  - stop: {}
    expect: { refused: true, says: fire unchanged, vars: { task.id: "1" } }
  - fire: unchanged
    expect: { path: [pdca.do, tdd.refactor] }
  - stop: {}
    expect: { path: [pdca.do, tdd.refactor], refused: true, says: Nothing has changed }
  - fire: unchanged
    expect: { state: review }
  - shell: go test ./...
    agent: verifier
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { outcome: pass, notifies: Task 1 changed no file }
