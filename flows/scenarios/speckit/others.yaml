version: 1
description: The person's edit is not in the way. A change known only by its time is, but is not ordered undone.
flow: speckit
params: { begin: verify }
approved: [pytest, "pytest {file}::{name}"]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, single: "pytest {file}::{name}", test_glob: "tests/**" } }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  tests/a.py: "def test_a(): assert add(1, 1) == 2\n"
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
tests: { passed: ["tests/a.py::test_a"] }
steps:
  - others: { files: { mine.py: a } }
    shell: make format
    changes: { calc.py: formatted }
  - stop: {}
    expect: { refused: true, says: calc.py changed during your commands, omits: [Put back, mine.py] }
  - prompt: approve
  - write: { f/tdd/verification.md: "---\nverdict: PASS_WITH_GAPS\n---\n" }
    agent: verifier
  - stop: {}
    expect: { outcome: partial, notifies: ["Accepted, though changed during verify: calc.py", PASS_WITH_GAPS] }
