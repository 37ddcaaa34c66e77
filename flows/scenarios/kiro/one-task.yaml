version: 1
description: A run may take some of the tasks, and earlier ticks are not its own.
flow: kiro
params: { spec: tides, tasks: [2] }
files:
  .kiro/specs/tides/requirements.md: "1. WHEN asked THE system SHALL give the next tide\n"
  .kiro/specs/tides/design.md: "One module.\n"
  .kiro/specs/tides/tasks.md: "- [x] 1. Load\n- [ ] 2. Query\n- [ ] 3. Print\n"
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - stop: {}
    expect: { state: execute, refused: true, says: 2. Query, omits: 3. Print }
  - write: { query.py: "query\n" }
  - write: { .kiro/specs/tides/tasks.md: "- [x] 1. Load\n- [x] 2. Query\n- [ ] 3. Print\n" }
  - stop: {}
    expect: { outcome: pass, notifies: "flowgate: pass. 1 file" }
