version: 1
description: With review false there is no verifier, an old report is not read, and the receipt says so.
flow: speckit
params: { review: false }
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
  f/tdd/verification.md: "---\nverdict: FAIL\n---\n"
tests: { passed: ["tests/a.py::test_a"] }
expect: { outcome: pass, notifies: [with 1 note, not reviewed], omits: subagent }
steps: []
