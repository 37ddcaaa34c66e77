version: 1
description: An accepted plan approves no draft that the person was not shown.
flow: plan
steps:
  - write:
      .plan/overview.md: "## Phases\n- [ ] load: Read the stations → pending\n"
      .plan/phases/load/spec.md: Stations come from a CSV file.
      .plan/phases/load/checklist.md: "- [ ] parse\n"
  - accept_plan: Something quite different.
    expect: { state: draft, says: That approves nothing in .plan }
