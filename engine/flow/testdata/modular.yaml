description: Uses modules, lists of actions and cases.
params: { limit: 2 }
use:
  commits: { module: counter, with: { limit: "{{ left }}", since: work, tags: "{{ 'a,b' }}" } }
  other: { module: counter, with: { limit: 5, since: nowhere } }
vars:
  size: { type: int, default: [{ if: params.limit > 1, value: 10 }, { value: "{{ params.limit }}" }] }
  rows: [{ if: a, text: b }]
let:
  left: params.limit
  mood: [{ if: commits.full, value: 1 }, { value: 0 }]
  sentence: { text: "{{ commits.count }} of {{ left }}" }
actions:
  step: [commits.bump, say: [{ if: mood == 1, text: Done. }]]
initial: work
states:
  work:
    instructions:
      all:
        - "Task\n"
        - "{{ sentence }};"
        - { if: other.full, text: never }
        - [{ if: commits.count > 0, text: begun }, { text: "{{ commits.label }}" }]
    stop: [{ if: commits.full, text: allow }, { text: block }]
    on:
      step: { do: step }
      hook.stop: { require: [commits.full, commits.moved or len(commits()) < vars.size + len(vars.rows)], to: done }
  done: { final: pass }
