version: 1
description: Even a finished plan is deleted only on the person's word.
flow: plan
files:
  .plan/overview.md: "## Phases\n- [x] load: Read → complete\n"
  .plan/phases/load/checklist.md: "- [x] parse\n"
expect: { state: found }
steps:
  - prompt: discard
    expect: { state: clear }
  - stop: {}
    expect: { refused: true, says: Delete overview.md }
  - shell: rm -r .plan
    changes: { .plan/overview.md: null, .plan/phases/load/checklist.md: null }
    expect: { state: draft }
