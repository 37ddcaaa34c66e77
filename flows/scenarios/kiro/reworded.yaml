version: 1
description: A task, its details and the spec change only with the person, and the receipt says so.
flow: kiro
params: { spec: tides }
files:
  .kiro/specs/tides/requirements.md: "1. WHEN asked THE system SHALL give the next tide\n"
  .kiro/specs/tides/design.md: "One module.\n"
  .kiro/specs/tides/tasks.md: "- [ ] 1.1 Load\n  - in UTC\n- [ ] 1.2 Query\n"
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { tides.py: "load\n", .kiro/specs/tides/tasks.md: "- [x] 1.1 Load\n- [ ]* 1.2 Query\n" }
  - stop: {}
    expect: { refused: true, says: ["1.1: in UTC", 1.2 Query] }
  - write: { .kiro/specs/tides/tasks.md: "Nothing to do.\n" }
  - prompt: confirm
    expect: { refused: true, says: needs its tasks }
  - write: { .kiro/specs/tides/tasks.md: "- [x] 1.1 Load\n  - in UTC\n", .kiro/specs/tides/requirements.md: "Less.\n" }
  - stop: {}
    expect: { refused: true, says: "1.2 Query, requirements.md" }
  - fire: confirm
    expect: { refused: true }
  - prompt: confirm
  - stop: {}
    expect: { outcome: pass, notifies: "You accepted a change to what was agreed: 1.2 Query" }
