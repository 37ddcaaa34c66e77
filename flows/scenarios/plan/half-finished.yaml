version: 1
description: A plan found half done is continued on the person's word, in the form in which it was saved.
flow: plan
files:
  .plan/overview.md: "\uFEFFcurrent_phase: query\r\n## PHASES\r\n* [X] load: Read → Complete\r\n* [ ] query: Next → In_progress (0/2)\r\n"
  .plan/phases/load/checklist.md: "* [X] parse\r\n"
  .plan/phases/query/spec.md: Tides wrap at midnight.
  .plan/phases/query/checklist.md: "* [X] search\r\n* [ ] wrap\r\n"
expect: { state: found, says: 1 of 2 phases ticked }
steps:
  - write: { .plan/overview.md: a new plan }
    expect: { refused: true }
  - shell: rm -rf .plan
    expect: { refused: true }
  - fire: continue
    expect: { refused: true }
  - stop: {}
    expect: { refused: false }
  - prompt: approve
    expect: { state: work }
  - shell: ls
    expect: { says: "In_progress (1/2)" }
  - write: { .plan/phases/query/checklist.md: "* [X] search\r\n* [X] wrap\r\n" }
    expect:
      outcome: pass
      files: { .plan/overview.md: "\uFEFFcurrent_phase: query\r\n## PHASES\r\n* [X] load: Read → Complete\r\n* [X] query: Next → Complete\r\n" }
