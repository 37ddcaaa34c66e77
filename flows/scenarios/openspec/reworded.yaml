version: 1
description: A task, its details and the spec change only with the person, and the receipt says so.
flow: openspec
params: { change: tides }
files:
  openspec/changes/tides/proposal.md: "## Why\nSailors ask.\n"
  openspec/changes/tides/specs/tides/spec.md: "## ADDED Requirements\n### Requirement: Next tide\n"
  openspec/changes/tides/tasks.md: "- [ ] 1.1 Load\n  - in UTC\n- [ ] 1.2 Query\n"
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { tides.py: "load\n", openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n- [ ]* 1.2 Query\n" }
  - stop: {}
    expect: { refused: true, says: ["1.1: in UTC", 1.2 Query] }
  - write: { openspec/changes/tides/tasks.md: "Nothing to do.\n" }
  - prompt: confirm
    expect: { refused: true, says: needs its tasks }
  - write: { openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n  - in UTC\n", openspec/changes/tides/specs/tides/spec.md: "Less.\n" }
  - stop: {}
    expect: { refused: true, says: "1.2 Query, specs/tides/spec.md" }
  - fire: confirm
    expect: { refused: true }
  - prompt: confirm
  - stop: {}
    expect: { outcome: pass, notifies: "You accepted a change to what was agreed: 1.2 Query" }
