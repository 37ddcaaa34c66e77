version: 1
flow: pdca
description: The person's edits and a teammate's commits are no early work, no stray and no unplanned code.
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tides\n- **Commit:** `chore: tides`\n- **Allowed paths:** tide/**\n"
steps:
  - others: { files: { mine.go: draft } }
    stop: {}
    expect: { state: do }
  - others: { files: { a.go: a, a_test.go: a, tide/mine.sh: draft }, commits: [{ subject: "feat: theirs", files: [a.go, a_test.go] }] }
    stop: {}
    expect: { refused: true, says: Nothing has changed }
  - write: { tide/a.sh: tidy }
  - stop: {}
    expect: { refused: true, says: "Commit your work: tide/a.sh.", omits: mine }
  - commit: { subject: "chore: tides", files: [tide/a.sh] }
    expect: { refused: false }
  - stop: {}
    expect: { state: review, says: Tier 1 is pass }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { outcome: pass, holds: ['not (doc(".se/phases/phase-1/summary.md").text contains "theirs")'] }
