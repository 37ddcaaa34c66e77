version: 1
description: One change does not earn two ticks, but a box can be opened and done after all.
flow: kiro
params: { spec: tides }
files:
  .kiro/specs/tides/requirements.md: "1. WHEN asked THE system SHALL give the next tide\n"
  .kiro/specs/tides/design.md: "One module.\n"
  .kiro/specs/tides/tasks.md: "- [ ] 1. Load\n- [ ] 2. Query\n"
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { load.py: "load\n" }
  - write: { .kiro/specs/tides/tasks.md: "- [x] 1. Load\n- [x] 2. Query\n" }
    expect: { says: "No work of its own was seen for 1. Load, 2. Query" }
  - write: { .kiro/specs/tides/tasks.md: "- [x] 1. Load\n- [ ] 2. Query\n" }
  - write: { query.py: "query\n" }
  - write: { .kiro/specs/tides/tasks.md: "- [x] 1. Load\n- [x] 2. Query\n" }
  - stop: {}
    expect: { outcome: pass, notifies: "Ticked with no work of its own seen: 1. Load", omits: 2. Query }
