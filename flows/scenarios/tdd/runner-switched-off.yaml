version: 1
flow: tdd
description: A test command that now runs nothing and succeeds is not green.
params: { begin: refactor, commit: false }
tests: { passed: [adds] }
steps:
  - write: { package.json: '{"scripts": {"test": "true"}}' }
  - tests: passed
    stop: {}
    expect: { refused: true, says: "gone: adds" }
