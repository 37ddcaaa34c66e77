version: 1
flow: tdd
description: An older test that is changed beside the new one must fail too, or be waived.
params: { commit: false }
files: { calc.py: add, test_calc.py: "def test_add(): assert add(1, 2) == 3\n" }
tests: { passed: [test_add] }
steps:
  - write: { test_calc.py: "def test_add(): assert add(1, 2)\ndef test_sub(): assert sub(3, 1) == 2\n" }
  - tests: { passed: [test_add], failed: [test_sub] }
    write: { calc.py: add sub }
  - tests: { passed: [test_add, test_sub] }
    stop: {}
    expect: { refused: true, says: "never seen failing: test_add" }
  - prompt: waive
  - stop: {}
    expect: { outcome: pass }
