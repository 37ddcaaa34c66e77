version: 1
flow: full
tests: no_runner
description: What a script changed before the first phase is on the receipt. Plain assent approves the roadmap.
files:
  calc.go: add
  .se/roadmap.md: "### Phase 1: Tides\n**Goal:** Tides.\n**Status:** pending\n"
steps:
  - shell: python3 rewrite.py
    changes: { calc.go: sum }
  - others: { files: { mine.go: draft } }
    stop: {}
    expect: { state: design, notifies: 'reply "approve"' }
  - prompt: ok
    expect: { state: phase }
  - write:
      .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
      .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Manual\n- **Commit:** `docs: tides`\n"
  - write: { README.md: tides }
  - commit: { subject: "docs: tides", files: [README.md] }
  - stop: {}
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { outcome: pass, notifies: "Changed before the plan was agreed: calc.go", omits: mine.go }
