version: 1
flow: everyday
as_default: true
description: A removed test costs one stop, and then a note.
files: { test_calc.py: "def test_add():\n    assert add(1, 2) == 3\n\ndef test_old():\n    check(legacy())\n" }
tests: { passed: ["test_calc.py::test_add", "test_calc.py::test_old"] }
steps:
  - write: { test_calc.py: "def test_add():\n    assert add(1, 2) == 3\n" }
  - tests: { passed: ["test_calc.py::test_add"] }
    stop: {}
    expect: { refused: true, says: "skipped or gone: test_old (test_calc.py)" }
  - stop: {}
    expect: { outcome: pass, notifies: "Test removed: test_old (test_calc.py)" }
