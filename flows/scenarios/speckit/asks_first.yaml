version: 1
description: Merging, installing and test settings are put to the person, also inside a cycle.
flow: speckit
approved: [pytest]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, test_glob: "tests/**" } }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  tests/a.py: "def test_a(): assert add(1, 1) == 2\n"
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | subtracts | FR-1 | example | PENDING | `tests/b.py::test_b` |
tests: { passed: ["tests/a.py::test_a"], failed: ["tests/b.py::test_b"] }
steps:
  - write: { tests/b.py: "def test_b(): assert sub(1, 1) == 0\n" }
  - shell: git merge main
    expect: { confirm: true }
  - shell: git merge --abort; git merge-base main HEAD; npm test
    expect: { confirm: false }
  - shell: python -m pip install hypothesis
    expect: { confirm: true }
  - write: { web/vitest.config.ts: "export default {}\n" }
    expect: { confirm: true }
  - write: { calc.py: sub }
    expect: { confirm: false, state: speckit-cycle.green }
