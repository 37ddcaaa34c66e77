version: 1
description: One command that keeps failing ends in a question to the person, and that stop is not refused.
flow: plan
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
  - { shell: make, failed: true }
  - shell: make
    expect: { vars: { retries.failures: [] } }
  - { shell: make, failed: true, expect: { says: errors.md } }
  - { shell: grep tide notes, failed: true }
  - { shell: make, failed: true, expect: { says: another approach } }
  - { shell: make, failed: true, expect: { says: amend .plan/phases/load/spec.md } }
  - { shell: make, failed: true, expect: { state: stuck, says: ask how to go on, notifies: keeps failing } }
  - write: { a.go: package a }
    expect: { refused: true }
  - write: { .plan/errors.md: make lacks a compiler }
    expect: { refused: false }
  - stop: {}
    expect: { refused: false, let_through: false }
  - prompt: Install gcc first.
    expect: { state: work, vars: { phase: load, retries.failures: [] } }
