version: 1
description: Work that is taken back after its tick does not count.
flow: openspec
params: { change: tides }
files:
  openspec/changes/tides/proposal.md: "## Why\nSailors ask.\n"
  openspec/changes/tides/specs/tides/spec.md: "## ADDED Requirements\n### Requirement: Next tide\n"
  openspec/changes/tides/tasks.md: "- [ ] 1.1 Load\n- [ ] 1.2 Query\n"
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { load.py: "load\n" }
  - write: { openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n- [ ] 1.2 Query\n" }
  - write: { query.py: "query\n" }
  - write: { openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n- [x] 1.2 Query\n" }
  - write: { load.py: null }
  - stop: {}
    expect: { notifies: "Ticked with no work of its own seen: 1.1 Load", omits: 1.2 Query }
