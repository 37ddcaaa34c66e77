version: 1
description: A change is proposed, approved and applied, with nothing to note.
flow: openspec
params: { change: tides }
files:
  test_tides.py: "def test_load():\n    assert load() == 3\n"
tests: { passed: ["test_tides.py::test_load"] }
steps:
  - write: { tides.py: "early\n" }
    expect: { state: propose, refused: true }
  - prompt: approve
    expect: { refused: true, says: Write openspec/changes/tides/proposal.md }
  - write:
      openspec/changes/tides/proposal.md: "## Why\nSailors ask.\n"
      openspec/changes/tides/tasks.md: "- [ ] 1.1 Load\n- [ ] 1.2 Run `make lint`\n"
  - prompt: approve
    expect: { refused: true, says: needs a delta }
  - write: { openspec/changes/tides/.openspec.yaml: "skip_specs: true\n" }
  - prompt: approve
    expect: { state: apply }
  - write: { tides.py: "load\n" }
  - write: { openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n- [ ] 1.2 Run `make lint`\n" }
  - stop: {}
    expect: { refused: true, says: "Still open in openspec/changes/tides/tasks.md: 1.2" }
  - shell: npx openspec archive tides --yes
    expect: { refused: true }
  - shell: make lint
  - write: { openspec/changes/tides/tasks.md: "- [x] 1.1 Load\n- [x] 1.2 Run `make lint`\n" }
  - stop: {}
    expect: { outcome: pass, notifies: "flowgate: pass. 1 file" }
