version: 1
description: The person drops the task in hand and is asked once. What they add later needs no reply, even during the review.
flow: pdca
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Next tide\n- Commit: `feat: next`\n### Task 2: Manual\n- Commit: `docs: manual`\n"
steps:
  - prompt: Go.
  - stop: {}
  - prompt: Forget the next tide.
    expect: { says: first edit the spec and the plan }
  - write: { .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Manual\n- Commit: `docs: manual`\n" }
    expect: { says: flowgate ask, notifies: Reply "confirm" to accept }
  - ask: Reply "confirm" to drop the next tide.
  - stop: {}
    expect: { refused: false, notifies: to drop the next tide }
  - prompt: confirm
    expect: { path: [pdca.do], says: "Task 1 of 1: Manual" }
  - write: { README.md: manual }
  - commit: "docs: manual"
  - stop: {}
    expect: { state: review }
  - write: { .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Manual\n- Commit: `docs: manual`\n### Task 2: Changelog\n- Commit: `docs: changelog`\n" }
    expect: { refused: false, omits: confirm }
  - stop: {}
    expect: { state: do, says: "Task 2 of 2: Changelog" }
