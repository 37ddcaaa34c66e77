version: 1
description: A phase that is planned already is taken up by the first edit. One that was finished is not.
flow: light
tests: no_runner
files:
  .se/specs/phase-tidy.md: &spec "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-tidy/plan.md: &plan "risk_gates: []\n## Tasks\n### Task 1: Tidy\n- **Commit:** `chore: tidy`\n"
  .se/specs/phase-older.md: *spec
  .se/phases/phase-older/plan.md: *plan
  .se/phases/phase-older/summary.md: Done.
expect: { state: clarify, says: phase-tidy.md is planned already }
steps:
  - write: { tools/a.sh: tidy }
    expect: { refused: false, vars: { phase: tidy } }
