version: 1
description: A plan that was never begun is a draft. It may be revised, and goes only on the person's word.
flow: plan
files:
  .plan/overview.md: "## Phases\n- [ ] load: Read → pending\n"
  .plan/phases/load/checklist.md: "- [ ] parse\n"
expect: { state: draft, says: discard }
steps:
  - write: { .plan/phases/load/spec.md: Read the stations. }
    expect: { refused: false, confirm: false }
  - write: { load.go: code }
    expect: { refused: true }
  - shell: rm -r .plan
    expect: { confirm: true }
  - prompt: discard
    expect: { state: clear }
