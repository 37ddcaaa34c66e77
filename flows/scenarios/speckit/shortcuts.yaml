version: 1
description: A state or a tick that the agent sets proves nothing, and only the person gives up a behavior.
flow: speckit
params: { end: run }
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
    | U2 | subtracts | FR-2 | example | PENDING | |
  f/tasks.md: "- [ ] T001 [U1] Add\n- [X] T002 [U1] [U2] Both\n"
tests: { passed: ["tests/a.py::test_a"] }
expect:
  says: "Unticked, being ahead of its behavior: T002"
  files: { f/tasks.md: "- [X] T001 [U1] Add\n- [ ] T002 [U1] [U2] Both\n" }
steps:
  - write: { f/tasks.md: "- [X] T001 [U1] Add\n- [X] T002 [U1] [U2] Both\n" }
    expect: { files: { f/tasks.md: { contains: "[ ] T002" } } }
  - write: { f/tdd/cycle-log.md: "- red: yes" }
    expect: { refused: true }
  - write:
      f/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
        | U2 | subtracts | FR-2 | example | DONE | |
  - stop: {}
    expect: { state: run, refused: true, says: U2 needs a test }
  - write:
      f/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
    expect: { state: agree, says: U2 left }
  - write:
      f/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
        | U2 | subtracts | FR-2 | example | BLOCKED: no token | |
    expect: { state: halted, notifies: U2 no token }
  - stop: {}
    expect: { state: halted, refused: false }
  - write:
      f/tdd/test-list.md: |
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
        | U2 | subtracts | FR-2 | example | DROPPED | |
  - fire: check
    expect: { state: agree }
  - tests: { passed: ["tests/a.py::test_a"], failed: ["tests/a.py::test_dropped"] }
    prompt: approve
    expect: { state: halted }
  - tests: { passed: ["tests/a.py::test_a"] }
    stop: {}
    expect: { outcome: pass, notifies: "Dropped: U2" }
