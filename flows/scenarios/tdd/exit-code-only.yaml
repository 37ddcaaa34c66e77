version: 1
flow: tdd
description: A runner that gives no ids is judged by its exit code and its files.
params: { commit: false }
files: { tests/old.sh: old }
tests: passed
steps:
  - write: { tests/old.sh: null, tests/new.sh: new }
  - tests: failed
    write: { calc.sh: sub }
    expect: { state: green }
  - stop: {}
    expect: { refused: true }
  - tests: passed
    stop: {}
    expect: { refused: true, says: "gone: tests/old.sh" }
