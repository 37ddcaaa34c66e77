version: 1
name: checklist
description: Keep working until every item of a Markdown checklist is ticked.

params:
  list: { type: string, default: TODO.md, description: The checklist's path or glob. }
vars:
  agreed: 0 # the most items that the list has had, so that deleting one finishes nothing
artifacts: ["{{ params.list }}"]

let:
  todo: checklist(params.list)
guards:
  all_ticked:
    expr: todo.complete
    message: "{{ params.list }} is not finished."
  none_dropped:
    expr: todo.total >= vars.agreed
    message: >-
      {{ params.list }} had {{ vars.agreed }} items and now has {{ todo.total }}.
      Put back what was removed; only the person can drop an item, by replying "drop".

events:
  drop: { by: human, description: accept a shorter list }

initial: work
states:
  work:
    instructions: >-
      Work through {{ params.list }}. Tick each item (`- [x]`) when it is done, and not before.
      {{ todo.exists ? "" : "It does not exist yet: write it first, one `- [ ] item` line for each step." }}
    always:
      if: todo.total > vars.agreed
      do: [set: { agreed: "{{ todo.total }}" }]
    on:
      hook.stop: { require: [none_dropped, all_ticked], to: done }
      drop:
        do:
          - note: '{{ none_dropped ? "" : "Dropped: " + params.list + " went from " + string(vars.agreed) + " items to " + string(todo.total) }}'
          - set: { agreed: "{{ todo.total }}" }
  done: { final: pass }
