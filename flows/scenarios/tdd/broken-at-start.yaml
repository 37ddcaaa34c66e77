version: 1
flow: tdd
description: Tests that did not load at the start are known from their text.
params: { commit: false }
files: { test_old.py: "def test_gone(): a\ndef test_off(): b\ndef test_kept(): c\n" }
tests: broken
steps:
  - write: { calc.py: x }
    expect: { refused: true, says: flowgate fire stub }
  - write: { test_old.py: "@skip\ndef test_off(): b\ndef test_kept(): c\ndef test_sub(): d\n" }
  - tests: { passed: [test_kept], failed: [test_sub], skipped: [test_off] }
    write: { calc.py: sub }
    expect: { state: green, vars: { tests.owed: [] } }
  - tests: { passed: [test_kept, test_sub], skipped: [test_off] }
    stop: {}
    expect: { refused: true, says: "skipped or gone: test_gone, test_off" }
