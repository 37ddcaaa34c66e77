version: 1
name: checklist
description: Keep working until every item of a Markdown checklist is ticked.

params:
  list: { default: TODO.md, description: The checklist's path or glob. }
  checks: { default: [], names: commands, description: Commands of the config that must pass. }
vars:
  agreed: 0 # the most items that the list has had, so that deleting one finishes nothing
  files: { type: set } # where it has been seen
  finished: false # as it was last seen, since its last step may be to put it away
artifacts: ["{{ params.list }}"]

use:
  wording: { module: agreed-items, with: { texts: "{{ map(todo.items, .text) }}" } }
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
    always: { label: an item was added, if: todo.total > vars.agreed, do: [agree, wording.take_in] }
    on:
      hook.stop: { require: [none_dropped, all_ticked, checks.pass], do: [wording.note_changes], to: done }
      drop: { do: [note_dropped, wording.note_changes, agree, wording.agree] }
  done: { final: pass }

always:
  - label: the last tick is made or taken back
    if: todo.exists and vars.finished != (todo.complete and none_dropped)
    do: [set: { finished: "{{ not vars.finished }}" }, wording.note_changes]

guards:
  all_ticked:
    expr: todo.complete or put_away
    message: "{{ params.list }} is not finished."
  none_dropped:
    expr: todo.total >= vars.agreed or put_away
    message: >-
      {{ params.list }} had {{ vars.agreed }} items and now has {{ todo.total }}.
      Put back what was removed; only the person can drop an item, by replying "drop".

actions:
  agree: [set: { agreed: "{{ todo.total }}" }, add: { files: "{{ files(params.list) }}" }]
  note_dropped:
    - note:
        - if: not none_dropped
          text: "Dropped: {{ params.list }} went from {{ vars.agreed }} items to {{ todo.total }}"

let:
  todo:
    - { if: len(moved) > 0, value: "checklist(files(params.list), moved)" }
    - value: checklist(params.list)
  # A file of the list that is gone is followed to where the agent has put its items.
  moved:
    - if: len(vars.files) > 0 and not exists(vars.files)
      value: >-
        filter(within(authored(), "**/*.{md,markdown,txt}"),
               len(common(map(checklist(#).items, .text), wording.agreed)) > 0)
    - value: "[]"
  put_away: vars.finished and not todo.exists
