version: 1
name: counter
description: Counts up to a limit.
exports: [count, full, label, bump, moved]
params:
  limit: { type: int }
  since: ""
  tags: []
use:
  words: { module: words, with: { subject: "{{ left }} left" } }
vars:
  count: 0
  log: { type: set }
let:
  left: params.limit - vars.count
  label:
    - { if: left == 0, text: none left }
    - text: "{{ words.loud }}"
  moved: len(changed(params.since)) > 0
guards:
  none_left: left <= 0
  full: { expr: none_left, message: { all: ["{{ left }} to go.", { if: len(params.tags) > 0, text: "Tags: {{ params.tags }}." }] } }
actions:
  bump:
    - set: { count: "{{ vars.count + 1 }}" }
    - record
  record:
    - set: { log: "{{ concat(vars.log, [string(left)]) }}" }
    - run: [{ if: left == 0, text: "echo last {{ label }}" }, { text: "echo {{ label }}" }]
