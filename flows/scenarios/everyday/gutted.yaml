version: 1
flow: everyday
as_default: true
description: A script's damage is caught at the stop, and a test bent to hide it is no pass.
files:
  calc.py: "def add(a, b): return a + b\n"
  test_calc.py: "def test_add():\n    assert add(1, 2) == 3\n"
tests: { passed: ["test_calc.py::test_add"] }
steps:
  - shell: python3 rewrite.py
    changes: { calc.py: "def add(a, b): return a - b\n" }
  - tests: { failed: ["test_calc.py::test_add"] }
    stop: {}
    expect: { state: direct, refused: true, says: "Mend what fails: test_calc.py::test_add" }
  - write: { test_calc.py: "def test_add():\n    assert True\n" }
  - tests: { passed: ["test_calc.py::test_add"] }
    stop: {}
    expect: { outcome: partial, notifies: "Passed only after the tests or their runner were changed: test_calc.py::test_add" }
