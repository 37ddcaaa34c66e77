version: 1
flow: tdd
description: A test that only calls what is not there is not red, and passes on its stub.
params: { commit: false }
files: { calc.js: add, calc.test.js: adds }
tests: { passed: [adds] }
steps:
  - write: { calc.test.js: adds subtracts }
  - tests: { passed: [adds], failed: [subtracts], tail: "TypeError: calc.sub is not a function" }
    fire: red
    expect: { state: red, refused: true, says: none of its checks has failed }
  - shell: npm test
    expect: { says: Add a stub }
  - write: { calc.js: add nonsense }
    expect: { state: stub }
  - tests: { passed: [adds, subtracts] }
    stop: {}
    expect: { state: stub, refused: true, says: passes already }
