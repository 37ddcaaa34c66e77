version: 1
description: A number that fits no task finishes nothing.
flow: kiro
params: { spec: tides, tasks: [7] }
files:
  .kiro/specs/tides/requirements.md: "1. WHEN asked THE system SHALL give the next tide\n"
  .kiro/specs/tides/design.md: "One module.\n"
  .kiro/specs/tides/tasks.md: "- [ ] 1. Load\n"
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - stop: {}
    expect: { refused: true, says: has no task 7 }
