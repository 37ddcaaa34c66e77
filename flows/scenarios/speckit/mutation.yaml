version: 1
description: The count of survivors is the mutation command's, whatever the verifier reports.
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
  b.py: sub
  c.py: mul
  f/tdd/cycle-log.md: "- source: a.py, README.md\n- source: b.py, gone.py, c.py\n"
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
tests:
  passed: ["tests/a.py::test_a"]
  with:
    mutate a.py: { status: passed, tail: "Killed: 3, Lived: 1, Not covered: 1" }
    mutate b.py: timeout
    mutate c.py: { status: passed, tail: done }
steps:
  - write: { f/tdd/verification.md: "---\nverdict: PASS\nmutants_survived: 0\n---\n" }
    agent: verifier
  - stop: {}
    expect:
      outcome: partial
      notifies: ["survived `mutate a.py`: 2", "`mutate b.py` did not succeed: timeout", "`mutate c.py` succeeded, but no mutant"]
      omits: [README, gone.py]
