version: 1
description: Without mutants a PASS is partial.
flow: speckit
params: { begin: verify, quick: true }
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
  - others: { files: { notes.txt: "the person's" } }
  - read: tests/a.py
    agent: verifier
  - write: { f/tdd/verification.md: "---\nverdict: PASS\n---\n" }
    agent: verifier
  - prompt: approve # with nothing in the way, it leaves the review standing
    expect: { outcome: partial, notifies: [with 1 note, No mutants were tried] }
