version: 1
description: The plan may come first, and the person may send the work on with a spec of their own.
flow: light
params: { phase: "7" }
steps:
  - approve: {}
    expect: { refused: true, says: phase-7.md has not been written }
  - write: { .se/phases/phase-7/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tidy\n- **Commit:** `chore: tidy`\n" }
    expect: { refused: false }
  - files: { .se/specs/phase-7.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n" }
    prompt: approve
    expect: { path: [light.phase, pdca.plan], vars: { phase: "7" } }
