version: 1
description: The checks and the wish for no review are handed on to pdca.
flow: full
tests: no_runner
params: { checks: [lint], review: false }
files:
  .se/roadmap.md: "### Phase 1: Tidy\n**Goal:** It is tidy.\n**Status:** in-progress\n"
  .se/specs/phase-1.md: "## Goal\nx\n## Out of Scope\n- y\n## Acceptance Criteria\n- It prints a time\n- It exits 0\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tidy\n- **Commit:** `chore: tidy`\n"
steps:
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
  - commands: { lint: 1 }
    stop: {}
    expect: { refused: true, says: 'the check "lint" fails' }
  - commands: { lint: 0 }
    stop: {}
    expect: { outcome: pass, notifies: not reviewed }
