version: 1
description: A phase that was planned before specs were required goes on, with a warning.
flow: full
files:
  .se/roadmap.md: "### Phase 1: Ports\n**Status:** in-progress\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tidy\n- **Commit:** `chore: tidy`\n"
tests: { passed: [TestPorts] }
steps:
  - stop: {}
    expect: { state: pdca.do, says: "Warning: Phase 1 was planned with no spec" }
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
  - stop: {}
    expect: { state: pdca.review, omits: specs/phase-1.md }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { outcome: pass, notifies: judged by its plan alone }
