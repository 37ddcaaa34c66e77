version: 1
description: An accepted plan becomes the next phase of a finished one.
flow: plan
files:
  .plan/overview.md: "## Phases\n- [x] load: Read the stations → complete\n"
  .plan/phases/load/spec.md: Stations come from a CSV file.
  .plan/phases/load/checklist.md: "- [x] parse\n"
expect: { state: found }
steps:
  - accept_plan: Find the next tide.
    expect: { state: work, vars: { phase: phase2_accepted }, says: First add its steps }
