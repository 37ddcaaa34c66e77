version: 1
flow: tdd
description: Rewriting a file that holds tests opens the source, and may turn out to be a refactoring.
params: { commit: false }
files: { src/lib.rs: "fn add() { 2 } #[test] fn adds() { check(2) }" }
tests: { passed: [adds] }
steps:
  - write: { src/lib.rs: "fn add() { 1 + 1 } #[test] fn adds() { check(2) }" }
  - stop: {}
    expect: { state: stub, refused: true }
  - fire: refactor
  - stop: {}
    expect: { outcome: pass }
