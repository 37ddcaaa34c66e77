version: 1
description: Only the person drops a test, and a failure that may be theirs costs one stop.
flow: kiro
params: { spec: tides }
files:
  .kiro/specs/tides/requirements.md: "1. WHEN asked THE system SHALL give the next tide\n"
  .kiro/specs/tides/design.md: "One module.\n"
  .kiro/specs/tides/tasks.md: "- [ ] 1.1 Load\n"
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { tides.py: "def load(): return 3\n", test_tides.py: "", .kiro/specs/tides/tasks.md: "- [x] 1.1 Load\n" }
  - tests: { passed: [test_other] }
    stop: {}
    expect: { refused: true, says: skipped or gone }
  - prompt: waive
  - others: { files: { other.py: "broken\n" } }
    tests: { failed: [test_other] }
    stop: {}
    expect: { refused: true, says: This may not be your doing }
  - stop: {}
    expect: { outcome: partial, notifies: Waived }
