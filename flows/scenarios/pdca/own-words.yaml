version: 1
description: The required sections, the vague phrases and the words for a bug are the project's to choose.
flow: pdca
params: { spec_sections: [Goal, Security], vague_phrases: [is fast], bug_words: [glitch] }
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nx\n## Acceptance Criteria\n- It is fast\n- It works well\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: The midnight glitch\n"
expect: { says: "`## Goal`, `## Security`, `## Acceptance Criteria`.", omits: Out of Scope }
steps:
  - stop: {}
    expect: { refused: true, says: ['lacks "## Security"', '"is fast" in'], omits: ['"works well" in', '"## Out of Scope"'] }
  - write: { .se/specs/phase-1.md: "## Goal\nx\n## Security\n## Acceptance Criteria\n- It takes 1 s\n- It works well\n" }
  - stop: {}
    expect: { path: [pdca.do, tdd.red], says: bug }
