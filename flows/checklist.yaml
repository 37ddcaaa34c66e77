version: 1
name: checklist
description: Keep working until every item of a Markdown checklist is ticked.

params:
  list: { default: TODO.md, description: The checklist's path or glob. }
  checks: { default: [], names: commands, description: Commands of the config that must pass. }
vars:
  agreed: 0 # the most items that the list has had, so that deleting one finishes nothing
artifacts: ["{{ params.list }}"]

use:
  checks: { module: checks, with: { names: "{{ params.checks }}" } }

events:
  drop: { by: human, description: accept a shorter list }

initial: work
states:
  work:
    instructions:
      all:
        - Work through {{ params.list }}. Tick each item (`- [x]`) when it is done, and not before.
        - { if: not todo.exists, text: "It does not exist yet: write it first, one `- [ ] item` line for each step." }
    always: { label: an item was added, if: todo.total > vars.agreed, do: [agree] }
    on:
      hook.stop: { require: [none_dropped, all_ticked, checks.pass], to: done }
      drop: { do: [note_dropped, agree] }
  done: { final: pass }

guards:
  all_ticked:
    expr: todo.complete
    message: "{{ params.list }} is not finished."
  none_dropped:
    expr: todo.total >= vars.agreed
    message: >-
      {{ params.list }} had {{ vars.agreed }} items and now has {{ todo.total }}.
      Put back what was removed; only the person can drop an item, by replying "drop".

actions:
  agree: [set: { agreed: "{{ todo.total }}" }]
  note_dropped:
    - note:
        - if: not none_dropped
          text: "Dropped: {{ params.list }} went from {{ vars.agreed }} items to {{ todo.total }}"

let:
  todo: checklist(params.list)
