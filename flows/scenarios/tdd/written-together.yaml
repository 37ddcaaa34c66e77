version: 1
flow: tdd
description: Of tests written together each must fail, in the suite or, after a crash, by itself.
params: { commit: false }
tests: empty
steps:
  - write: { test_calc.py: "def test_sub(): a\ndef test_mul(): b\ndef test_zero(): c\ndef test_one(): d\n" }
  - tests: { passed: [test_one], failed: [test_sub], named: { test_mul: { failed: [test_mul] }, test_zero: { passed: [test_zero] } } }
    write: { calc.py: sub mul }
    expect: { state: green, vars: { tests.owed: [test_zero, test_one] } }
  - tests: { passed: [test_sub, test_mul, test_zero, test_one] }
    shell: pytest
    expect: { state: refactor }
  - write: { calc.py: wrong for zero }
  - tests: { passed: [test_sub, test_mul, test_one], failed: [test_zero] }
    shell: pytest
    expect: { vars: { tests.owed: [test_one] } }
  - tests: { passed: [test_sub, test_mul, test_zero], failed: [test_one] }
    write: { calc.py: wrong for one }
    expect: { says: "Seen failing: test_one" }
  - tests: { passed: [test_sub, test_mul, test_zero, test_one] }
    write: { calc.py: sub mul }
  - stop: {}
    expect: { outcome: pass }
