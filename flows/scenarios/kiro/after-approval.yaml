version: 1
description: Code that a script wrote early, and a requirement changed after its approval, are noted.
flow: kiro
params: { spec: tides }
files:
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { .kiro/specs/tides/requirements.md: "1. THE system SHALL load and query\n" }
  - prompt: approve
  - write: { .kiro/specs/tides/design.md: "One module.\n", .kiro/specs/tides/requirements.md: "1. THE system SHALL load\n" }
  - shell: python3 scaffold.py
    changes: { tides.py: "early\n" }
  - prompt: approve
  - write: { .kiro/specs/tides/tasks.md: "- [ ] 1. Load\n" }
  - prompt: approve
  - write: { .kiro/specs/tides/tasks.md: "- [x] 1. Load\n" }
  - stop: {}
    expect: { notifies: ["during design: tides.py", "what was agreed: requirements.md"] }
