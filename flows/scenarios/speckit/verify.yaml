version: 1
description: An old report, or one that the author wrote, is no review.
flow: speckit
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
  f/tdd/verification.md: "---\nverdict: PASS\n---\n"
tests: { passed: ["tests/a.py::test_a"] }
expect: { state: verify }
steps:
  - stop: {}
    expect: { refused: true, says: has not written }
  - write: { f/tdd/verification.md: "---\nverdict: PASS\n---\n" }
    expect: { refused: true }
  - files: { f/tdd/verification.md: "---\nverdict: PASS\n---\nMine." }
  - event: hook.subagent_start
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { refused: true, says: has not written }
  - write: { f/tdd/verification.md: "---\nverdict: fine\n---\n" }
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { refused: true, says: "verification.md:1: expected" }
  - write: { calc.py: mutant }
    agent: verifier
  - write: { f/tdd/verification.md: "---\nverdict: PASS\n---\n" }
    agent: verifier
  - stop: {}
    expect: { refused: true, says: Put back calc.py }
  - write: { calc.py: null }
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { outcome: pass }
