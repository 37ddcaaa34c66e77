version: 1
description: Continuing a finished plan means adding to it; it does not pass by itself.
flow: plan
files:
  .plan/overview.md: "## Phases\n- [x] load: Read → complete\n"
  .plan/phases/load/checklist.md: "- [x] parse\n"
steps:
  - prompt: continue
    expect: { state: draft }
  - prompt: approve
    expect: { state: draft, says: every phase is finished }
