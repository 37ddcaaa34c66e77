version: 1
description: A sweep says how each feature stands and which folder it covered. It needs no profile, and runs nothing.
flow: speckit
params: { sweep: true }
files:
  .specify/feature.json: '{"feature_directory": "docs/1-add"}'
  docs/1-add/tdd/test-list.md: "| id | behavior | state |\n|-|-|-|\n| U1 | adds | DONE |\n| U2 | carries | DONE |\n"
  docs/1-add/tdd/verification.md: "---\nverdict: PASS\n---\n"
  docs/2-sub/tdd/test-list.md: "| id | behavior | state |\n|-|-|-|\n| U1 | subtracts | RED |\n| U2 | borrows | BLOCKED: why |\n"
  docs/3-mul/spec.md: "# Multiply\n"
  specs/4-div/spec.md: "# Divide\n"
expect:
  outcome: pass
  says: ["docs/1-add: 2 DONE; verdict PASS", "docs/2-sub: 1 RED, 1 BLOCKED; verdict none", "docs/3-mul: no test list"]
  notifies: Only a sweep of docs/
  omits: 4-div
steps: []
