version: 1
description: No command runs before the person has seen and approved it, and a changed one is put to them again.
flow: speckit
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
    | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
# No test has an answer yet, so running one would fail the scenario.
expect: { state: consent, notifies: "sandbox: pytest" }
steps:
  - fire: approve
    expect: { refused: true }
  - prompt: "yes"
    expect: { state: consent }
  - write: { .specify/memory/tdd-profile.md: "---\nstacks: { py: { suite: pytest -q, test_glob: tests/** } }\n---\n" }
  - stop: {}
    expect: { state: consent, notifies: pytest -q }
  - prompt: approve
    expect: { holds: ['approved("pytest -q")', 'not approved("pytest")'] }
  - tests: { passed: ["tests/a.py::test_a"] }
    write:
      .specify/memory/tdd-profile.md: |
        ---
        stacks: { py: { suite: pytest -q, test_glob: tests/**, exemplar: tests/a.py } }
        ---
  - stop: {}
    expect: { state: verify }
  - write: { f/tdd/verification.md: "---\nverdict: PASS\n---\n" }
    agent: verifier
  - files: { .specify/memory/tdd-profile.md: "---\nstacks: { py: { suite: deploy, test_glob: tests/** } }\n---\n" }
    tests: { with: { pytest -q: passed } }
    stop: {}
    expect: { refused: true, says: "has not approved these commands of .specify/memory/tdd-profile.md: deploy" }
  - shell: ls
    expect: { state: consent, notifies: deploy }
