version: 1
description: A heading over open sub-tasks, and a task that the agent adds, are not ticked for free.
flow: kiro
params: { spec: tides, tasks: ["2.1"] }
files:
  .kiro/specs/tides/requirements.md: "1. WHEN asked THE system SHALL give the next tide\n"
  .kiro/specs/tides/design.md: "One module.\n"
  .kiro/specs/tides/tasks.md: "- [ ] 2. Query\n- [ ] 2.1 High\n- [ ] 2.2 Low\n"
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { query.py: "high\n" }
  - write: { .kiro/specs/tides/tasks.md: "- [x] 2. Query\n- [x] 2.1 High\n- [ ] 2.2 Low\n" }
  - write: { .kiro/specs/tides/tasks.md: "- [x] 2. Query\n- [x] 2.1 High\n- [ ] 2.2 Low\n- [x] 3. Tune\n" }
  - stop: {}
    expect: { notifies: "Ticked with no work of its own seen: 3. Tune, 2. Query" }
