version: 1
description: A profile from before the run goes back to setup if the loop could not work with it.
flow: speckit
approved: [pytest]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, test_glob: "spec/**", exemplar: tests/a.py } }
    ---
  tests/a.py: "def test_a(): assert add(1, 1) == 2\n"
expect: { state: setup }
steps:
  - stop: {}
    expect: { refused: true, says: "The `test_glob` of py must match tests/a.py" }
  - write: { .specify/memory/tdd-profile.md: "---\nstacks: { py: { suite: null, test_glob: tests/** } }\n---\n" }
  - stop: {}
    expect: { state: setup, refused: true, says: at least `suite` }
