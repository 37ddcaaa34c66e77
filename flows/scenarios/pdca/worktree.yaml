version: 1
description: An agent that sends a test-first task to a worktree is told how to merge it.
flow: pdca
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nx\n## Acceptance Criteria\n- It takes 1 s\n- It prints 2\n## Out of Scope\n- More\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Print the tide\n"
steps:
  - stop: {}
    expect: { path: [pdca.do, tdd.red] }
  - event: { name: hook.before_tool, tool: Agent, kind: agent, input: { isolation: worktree } }
    expect: { says: Merge the test's commit alone }
