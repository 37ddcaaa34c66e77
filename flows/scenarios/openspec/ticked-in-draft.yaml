version: 1
description: A box that is ticked before the approval still needs its work.
flow: openspec
params: { change: tides }
files:
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write:
      openspec/changes/tides/proposal.md: "## Why\nSailors ask.\n"
      openspec/changes/tides/specs/tides/spec.md: "## ADDED Requirements\n"
      openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n"
  - prompt: approve
  - stop: {}
    expect: { outcome: partial, notifies: "Ticked with no work of its own seen: 1.1 Load" }
