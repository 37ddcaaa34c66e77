version: 1
flow: tdd
description: Tests that share a file with their code are sealed one by one.
params: { commit: false }
files: { src/lib.rs: "" }
tests: empty
steps:
  - write: { src/lib.rs: "fn add() {}" }
    expect: { refused: true }
  - write: { src/lib.rs: "fn add() { todo!() } #[test] fn adds() { check(2) }" }
    expect: { state: stub }
  - tests: { failed: [adds] }
    fire: red test=adds
    expect: { state: green }
  - write: { src/lib.rs: "fn add() { 1 } #[test] fn adds() { check(1) }" }
  - tests: { passed: [adds] }
    stop: {}
    expect: { refused: true, says: "not seen failing since: adds" }
  - write: { src/lib.rs: "fn add() { 2 } #[test] fn adds() { check(2) }" }
  - write: { src/lib.rs: "fn add() { 1 + 1 } #[test] fn adds() { check(2) }" }
    expect: { state: refactor }
  - write: { src/lib.rs: "fn add() { 1 + 1 } #[test] fn adds() { check(2) } #[test] fn subs() {}" }
    expect: { state: stub }
