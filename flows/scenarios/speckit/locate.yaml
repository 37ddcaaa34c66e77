version: 1
description: With no feature selected the person is asked, and a list that cannot be read gets its line.
flow: speckit
params: { begin: run }
approved: [pytest, "pytest {file}::{name}"]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, single: "pytest {file}::{name}", test_glob: "tests/**" } }
    ---
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | SOON | |
tests: { passed: ["tests/a.py::test_a"] }
expect: { state: locate, says: No feature is selected }
steps:
  - stop: {}
    expect: { refused: false }
  - write: { .specify/feature.json: '{"feature_directory": "./f/"}' }
    expect: { state: mend, says: ["f/tdd/test-list.md:3:", expected PENDING] }
  - stop: {}
    expect: { refused: true, files: { f/tdd/cycle-log.md: null } }
  - write:
      f/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | PENDING | |
    expect: { path: [speckit.run, speckit-cycle.red] }
