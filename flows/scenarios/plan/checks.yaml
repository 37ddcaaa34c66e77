version: 1
description: With checks a phase ends at a stop, and only once they pass.
flow: plan
params: { checks: [lint] }
files:
  .plan/overview.md: "## Phases\n- [ ] load: Read the stations → pending\n"
  .plan/phases/load/spec.md: Stations come from a CSV file.
  .plan/phases/load/checklist.md: "- [ ] parse\n"
steps:
  - prompt: approve
    expect: { says: every item ticked and the checks passing }
  - write: { .plan/phases/load/checklist.md: "- [x] parse\n" }
    expect: { state: work }
  - commands: { lint: { code: 1, tail: unused import } }
    stop: {}
    expect: { refused: true, says: [The check "lint" fails, unused import] }
  - commands: { lint: 0 }
    stop: {}
    expect: { outcome: pass }
