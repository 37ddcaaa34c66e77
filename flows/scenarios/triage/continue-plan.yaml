version: 1
flow: triage
description: With a plan, "continue" takes it up and is not asked for twice. Beside a roadmap, the person chooses.
files:
  .plan/overview.md: "## Phases\n- [ ] load: Read the stations → in_progress (1/2)\n"
  .plan/phases/load/spec.md: Stations come from a CSV file.
  .plan/phases/load/checklist.md: "- [x] parse\n- [ ] validate\n"
  .se/roadmap.md: "### Phase 1: Storage\n**Status:** pending\n"
steps:
  - prompt: continue
    expect: { state: classify, says: "ask which: full or plan" }
  - others: { files: { .se/roadmap.md: null } }
    event: hook.session_start
    expect: { says: ["Plan: 0 of 1 phases done; now load.", '"continue" takes up load of the plan'] }
  - prompt: continue
    expect: { path: [triage.plan, plan.work], says: validate }
