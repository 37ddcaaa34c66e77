version: 1
description: Code that a script wrote before the approval is noted.
flow: openspec
params: { change: tides }
files:
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write:
      openspec/changes/tides/proposal.md: "## Why\nSailors ask.\n"
      openspec/changes/tides/specs/tides/spec.md: "## ADDED Requirements\n"
      openspec/changes/tides/tasks.md: "- [ ] 1.1 Load\n"
  - shell: python3 scaffold.py
    changes: { tides.py: "early\n" }
  - prompt: approve
  - write: { openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n" }
  - stop: {}
    expect: { notifies: "changed during propose: tides.py" }
