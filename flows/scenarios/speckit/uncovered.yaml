version: 1
description: The tasks, requirements and criteria that no behavior covers are named.
flow: speckit
params: { end: run }
approved: [pytest]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, test_glob: "tests/**" } }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  tests/a.py: "def test_a(): assert add(1, 1) == 2\n"
  f/spec.md: |
    1. **Given** two numbers, **Then** they are added
    - **FR-001**: It adds.
    - **FR-002**: It subtracts.
    - **FR-010**: It rounds.
  f/tasks.md: "- [X] T001 Set up\n- [ ] T002 [U1] Add\n- [ ] T003 [US1] Describe it\n"
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
tests: { passed: ["tests/a.py::test_a"] }
expect:
  outcome: pass
  notifies:
    - No behavior covers FR-002, FR-010 of f/spec.md
    - more acceptance criteria (1) than A behaviors (0)
    - with 3 notes
  says: "left to /speckit.implement: T003"
  omits: [FR-001, T001, T002]
steps: []
