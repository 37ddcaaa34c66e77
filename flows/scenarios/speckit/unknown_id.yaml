version: 1
description: An id that the list lacks is no pass.
flow: speckit
params: { ids: [U9] }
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
expect: { outcome: fail, says: has no U9 }
steps: []
