version: 1
description: Only the person drops a test, and a failure that may be theirs costs one stop.
flow: openspec
params: { change: tides }
files:
  openspec/changes/tides/proposal.md: "## Why\nSailors ask.\n"
  openspec/changes/tides/specs/tides/spec.md: "## ADDED Requirements\n### Requirement: Next tide\n"
  openspec/changes/tides/tasks.md: "- [ ] 1.1 Load\n"
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { tides.py: "def load(): return 3\n", test_tides.py: "", openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n" }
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
