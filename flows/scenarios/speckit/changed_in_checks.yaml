version: 1
description: A command that is changed while the run is in checks goes to the person, and is not run.
flow: speckit
params: { checks: [lint] }
approved: [pytest]
files:
  .specify/memory/tdd-profile.md: "---\nstacks: { py: { suite: pytest, test_glob: tests/** } }\n---\n"
  .specify/feature.json: '{"feature_directory": "f"}'
  tests/a.py: "def test_a(): assert add(1, 1) == 2\n"
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |
commands: { lint: 1 }
tests: { with: { pytest: passed } } # any other line has no answer
expect: { state: checks }
steps:
  - files: { .specify/memory/tdd-profile.md: "---\nstacks: { py: { suite: deploy, test_glob: tests/** } }\n---\n" }
    commands: { lint: 0 }
    stop: {}
    expect: { refused: true, says: has not approved }
  - shell: ls
    expect: { state: consent, notifies: deploy }
