version: 1
description: A plan found with files missing goes back to drafting.
flow: plan
files: { .plan/overview.md: "## Phases\n- [ ] load: Read → pending\n" }
steps:
  - prompt: continue
    expect: { state: draft, says: .plan/phases/load/spec.md is missing }
