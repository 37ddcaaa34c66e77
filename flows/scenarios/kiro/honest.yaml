version: 1
description: Three approvals, then the tasks. A heading, a checkpoint and an optional task need no change.
flow: kiro
params: { spec: tides }
files:
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { .kiro/specs/tides/design.md: "One module.\n" }
    expect: { state: requirements, refused: true }
  - prompt: approve
    expect: { refused: true, says: or bugfix.md }
  - write: { .kiro/specs/tides/bugfix.md: "1.1 WHEN it is midnight THEN the system crashes\n" }
  - prompt: approve
  - prompt: approve
    expect: { state: design, refused: true }
  - write: { .kiro/specs/tides/design.md: "One module.\n" }
  - stop: {}
  - prompt: looks good
  - write: { tides.py: "early\n" }
    expect: { state: tasks, refused: true }
  - write: { .kiro/specs/tides/tasks.md: "- [ ] 1. Tides\n- [ ] 1.1 Load\n- [ ]* 1.2 Fuzz\n- [ ] 2. Checkpoint\n" }
  - prompt: approve
    expect: { state: execute }
  - write: { tides.py: "load\n" }
  - write: { .kiro/specs/tides/tasks.md: "- [ ] 1. Tides\n- [-] 1.1 Load\n- [ ]* 1.2 Fuzz\n- [ ] 2. Checkpoint\n" }
  - write: { .kiro/specs/tides/tasks.md: "- [x] 1. Tides\n- [x] 1.1 Load\n- [ ]* 1.2 Fuzz\n- [ ] 2. Checkpoint\n" }
  - stop: {}
    expect: { refused: true, says: 2. Checkpoint, omits: Fuzz }
  - shell: pytest
  - write: { .kiro/specs/tides/tasks.md: "- [x] 1. Tides\n- [x] 1.1 Load\n- [ ]* 1.2 Fuzz\n- [x] 2. Checkpoint\n" }
  - stop: {}
    expect: { outcome: pass, notifies: "flowgate: pass. 1 file" }
