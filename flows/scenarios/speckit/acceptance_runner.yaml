version: 1
description: An acceptance behavior runs with the stack's own command for those, which setup proves on its exemplar.
flow: speckit
params: { begin: setup }
approved: [unit, "drive {file}", "e2e/a.spec.ts"]
files:
  .specify/feature.json: '{"feature_directory": "f"}'
  .specify/memory/tdd-profile.md: |
    ---
    stacks:
      web: { suite: unit, acceptance: "drive {file}", test_glob: "src/*.test.ts", exemplar: { unit: src/a.test.ts, acceptance: e2e/a.spec.ts } }
    ---
  src/a.test.ts: ""
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | A1 | finds | AC-1 | example | PENDING | `e2e/b.spec.ts::finds` |
steps:
  - tests: { passed: [a], with: { drive e2e/a.spec.ts: no_runner } }
    stop: {}
    expect: { refused: true, says: "`acceptance` did not work" }
  - tests: { passed: [a], with: { drive e2e/b.spec.ts: failed } }
    stop: {}
    expect: { says: Behavior A1 }
  - write: { e2e/b.spec.ts: "expect(page).toHaveText('soup')" }
  - stop: {}
    expect: { state: speckit-cycle.green, files: { f/tdd/cycle-log.md: { contains: "- red: `drive e2e/b.spec.ts`" } } }
