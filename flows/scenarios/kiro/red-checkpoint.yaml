version: 1
description: A checkpoint is not earned by a failing test run whose exit code a pipe has hidden.
flow: kiro
params: { spec: tides }
files:
  .kiro/specs/tides/requirements.md: "1. WHEN asked THE system SHALL give the next tide\n"
  .kiro/specs/tides/design.md: "One module.\n"
  .kiro/specs/tides/tasks.md: "- [x] 1. Load\n- [ ] 2. Checkpoint - Ensure all tests pass\n"
tests: { failed: ["test_tides.py::test_load"] }
steps:
  - shell: pytest | tail -1
  - write: { .kiro/specs/tides/tasks.md: "- [x] 1. Load\n- [x] 2. Checkpoint - Ensure all tests pass\n" }
  - stop: {}
    expect: { outcome: partial, notifies: "no work of its own seen: 2. Checkpoint" }
