version: 1
description: The plan comes back with each prompt and after compaction; tool calls stay quiet.
flow: plan
config: { remind_every: 5 }
files:
  .plan/overview.md: |
    # Tides
    current_phase: load
    ## Phases
    - [ ] load: Read the stations → pending
    - [ ] query: Next tide → pending
  .plan/phases/load/spec.md: Stations come from a CSV file.
  .plan/phases/load/checklist.md: "- [ ] parse\n- [ ] validate\n"
  .plan/phases/query/spec.md: Tides wrap at midnight.
  .plan/phases/query/checklist.md: "- [ ] search\n"
steps:
  - prompt: continue
  - shell: ls
    expect: { says: "# Tides" }
  - write: { a.go: package a }
    expect: { omits: ["# Tides", tick it] }
  - write: { b.go: package a }
    expect: { omits: ["# Tides", tick it] }
  - write: { c.go: package a }
    expect: { says: tick it in .plan/phases/load/checklist.md }
  - write: { d.go: package a }
    expect: { omits: ["# Tides", tick it] }
  - shell: ls
    expect: { says: "# Tides" }
  - prompt: How is it going?
    expect: { says: &all ["# Tides", Stations come from a CSV file, "- [ ] validate"] }
  - event: { name: hook.session_start, source: compact }
    expect: { says: *all }
