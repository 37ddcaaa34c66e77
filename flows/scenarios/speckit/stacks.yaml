version: 1
description: The file of a behavior's test picks its stack, and the change is not counted as a cycle.
flow: speckit
params: { begin: plan, loop: inside-out, next: true }
approved: [pytest, "cd web && npm test"]
files:
  web/package.json: "{}"
  .specify/memory/tdd-profile.md: |
    ---
    default: api
    stacks:
      api: { suite: pytest, test_glob: "tests/**" }
      web: { cwd: web, suite: npm test, test_glob: "src/*.test.js" }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | PENDING | |
tests: { passed: [old] }
steps:
  - stop: {}
    expect: { state: run, says: The stack is api }
  - write:
      f/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | PENDING | `src/a.test.js::adds` |
    expect: { state: run, says: The stack is web }
