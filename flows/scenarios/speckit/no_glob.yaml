version: 1
description: A stack that names no test files is not trusted, though it was there before the run.
flow: speckit
approved: [pytest]
files:
  .specify/memory/tdd-profile.md: "---\nstacks: { py: { suite: pytest } }\n---\n"
expect: { state: setup }
steps:
  - stop: {}
    expect: { refused: true, says: "`test_glob`" }
