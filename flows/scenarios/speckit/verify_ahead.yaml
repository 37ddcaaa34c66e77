version: 1
description: A task ticked ahead of its behavior fails the feature, whatever the verdict.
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
    | U2 | subtracts | FR-2 | example | PENDING | |
  f/tasks.md: "## Phase 1: Sums\n- [X] T009 [U2] Subtract\n"
tests: { passed: ["tests/a.py::test_a"] }
steps:
  - write: { f/tdd/verification.md: "---\nverdict: PASS\n---\n" }
    agent: verifier
  - stop: {}
    expect:
      outcome: fail
      notifies: ticked ahead of its behavior
      files: { f/tasks.md: { contains: "## Phase 2: TDD remediation\n\n- [ ] T010 HIGH: ticked ahead of its behavior: T009 (U2) Subtract\n- [ ] T011" } }
