version: 1
description: A mutation command that had no file to work on proves nothing.
flow: speckit
approved: [pytest, "mutate {files}"]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, mutation: "mutate {files}", test_glob: "tests/**" } }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  tests/a.py: "def test_a(): assert add(1, 1) == 2\n"
  a.py: add
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
tests:
  passed: ["tests/a.py::test_a"]
steps:
  - write: { f/tdd/verification.md: "---\nverdict: PASS\nmutants_survived: 0\n---\n" }
    agent: verifier
  - stop: {}
    expect:
      outcome: partial
      notifies: No source of this feature was found to mutate in py
