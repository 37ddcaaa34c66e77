version: 1
flow: tdd
description: A slow suite is not run for a stub either.
tests: { passed: [TestAdd] }
steps:
  - tests: { status: pending, named: { TestSub: broken } }
    write: { calc_test.go: TestSub }
  - fire: stub test=TestSub
  - write: { calc.go: stub }
    expect: { state: stub, refused: false }
  - tests: { status: pending, named: { TestSub: { failed: [TestSub] } } }
    write: { calc.go: sub }
    expect: { state: green, vars: { tests.test: TestSub } }
