version: 1
description: A command that failed or was only mentioned earns no tick, and nor does another in its place.
flow: openspec
params: { change: tides }
files:
  openspec/changes/tides/proposal.md: "## Why\nSailors ask.\n"
  openspec/changes/tides/specs/tides/spec.md: "## ADDED Requirements\n### Requirement: Next tide\n"
  openspec/changes/tides/tasks.md: "- [ ] 1.1 Load\n- [ ] 1.2 Run `make lint`\n"
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { tides.py: "load\n" }
  - write: { openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n- [ ] 1.2 Run `make lint`\n" }
  - shell: make lint
    failed: true
  - shell: echo make lint
  - shell: pytest
  - write: { openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n- [x] 1.2 Run `make lint`\n" }
    expect: { says: No work of its own was seen for 1.2 }
  - stop: {}
    expect: { outcome: pass, notifies: "Ticked with no work of its own seen: 1.2 Run" }
