version: 1
description: What the config says for pdca holds under light too.
flow: light
tests: no_runner
config: { params: { pdca: { checks: [lint], review: false } } }
steps:
  - write: { .se/specs/phase-tidy.md: "## Goal\nx\n## Out of Scope\n- y\n## Acceptance Criteria\n- It prints a time\n- It exits 0\n" }
  - write: { .se/phases/phase-tidy/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tidy\n- **Commit:** `chore: tidy`\n" }
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
  - commands: { lint: 1 }
    stop: {}
    expect: { refused: true, says: 'the check "lint" fails' }
  - commands: { lint: 0 }
    stop: {}
    expect: { outcome: pass, notifies: not reviewed }
