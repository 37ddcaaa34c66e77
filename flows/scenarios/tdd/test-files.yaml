version: 1
flow: tdd
description: The default globs know each runner's tests from source.
tests: { passed: [old] }
steps:
  - { write: { contest.py: x }, expect: { refused: true } }
  - { write: { latest.js: x }, expect: { refused: true } }
  - { write: { internal/spec/spec.go: x }, expect: { refused: true } }
  - { write: { api_spec.yaml: x }, expect: { refused: true } }
  - { write: { src/main/java/Calc.java: x }, expect: { refused: true } }
  - { write: { src/lib.rs: x }, expect: { refused: true } }
  - { write: { calc_test.go: x }, expect: { refused: false } }
  - { write: { a/b.test.js: x }, expect: { refused: false } }
  - { write: { b-test.js: x }, expect: { refused: false } }
  - { write: { b_test.js: x }, expect: { refused: false } }
  - { write: { test-b.js: x }, expect: { refused: false } }
  - { write: { test.js: x }, expect: { refused: false } }
  - { write: { test/support.mjs: x }, expect: { refused: false } }
  - { write: { b.spec.tsx: x }, expect: { refused: false } }
  - { write: { src/__tests__/b.js: x }, expect: { refused: false } }
  - { write: { test_calc.py: x }, expect: { refused: false } }
  - { write: { pkg/calc_test.py: x }, expect: { refused: false } }
  - { write: { testcalc.py: x }, expect: { refused: false } }
  - { write: { tests/cli.rs: x }, expect: { refused: false } }
  - { write: { app/src/test/java/TestCalc.java: x }, expect: { refused: false } }
  - { write: { spec/models/calc_spec.rb: x }, expect: { refused: false } }
