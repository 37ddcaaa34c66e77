version: 1
name: plan-phases
description: The phases of a plan as they were agreed. A checklist may grow, and only the person can shrink it.
exports: [left, ever_agreed, next_is_agreed, has_grown, line_is_stale, readable, none_dropped, items_kept, all_ticked,
  agree, agree_to_growth, note_dropped, note_reworded, mark_begun, mark_complete, mend_line]

params:
  dir: { default: .plan, description: The plan's folder. }
  current: { default: "", description: The phase that is being worked on. }
vars:
  sizes: [] # [phase, number of items] as agreed, so that deleting finishes nothing

use:
  wording: { module: agreed-items, with: { texts: "{{ all_items }}" } }

guards:
  readable:
    expr: overview.exists and len(overview.problems) == 0
    message: >-
      {{ overview_path }} cannot be read: put it back as it was. Only the person ends a plan, with `flowgate abort`.
  none_dropped:
    expr: len(dropped) == 0
    message: >-
      {{ overview_path }} has lost {{ dropped }}. Put it back; only the person can drop a phase, by replying "drop".
  items_kept:
    expr: todo.total >= agreed[params.current]
    message: >-
      {{ todo_path }} had {{ agreed[params.current] }} items and now has {{ todo.total }}.
      Put back what was removed; only the person can drop an item, by replying "drop".
  all_ticked:
    expr: todo.complete
    message: Phase {{ params.current }} is not finished.

actions:
  agree: [set: { sizes: "{{ sizes_now }}" }, wording.agree]
  agree_to_growth: [set: { sizes: "{{ concat(other_sizes, [[params.current, todo.total]]) }}" }, wording.take_in]
  note_reworded: [wording.note_changes]
  note_dropped:
    - note: [{ if: len(dropped) > 0, text: "Dropped from the plan: {{ join(dropped, ', ') }}" }]
    - note: [{ if: len(shortened) > 0, text: "Dropped: items of {{ join(shortened, ', ') }}" }]
    - note_reworded
  mark_begun:
    - mark: { path: "{{ overview_path }}", item: "{{ params.current }}", as: in_progress, count: "{{ ticks }}" }
  mark_complete:
    - mark: { path: "{{ overview_path }}", items: "{{ without([params.current], ['']) }}", as: complete }
  mend_line:
    - say:
        - if: params.current not in map(overview.open, .id)
          text: Only its checklist ends a phase, so {{ params.current }} is open again.
    - mark_begun

let:
  overview_path: params.dir + "/overview.md"
  folders: params.dir + "/phases/"
  overview: phases(overview_path)
  ids: map(overview.items, .id)

  agreed: fromPairs(vars.sizes)
  ever_agreed: len(vars.sizes) > 0
  sizes_now: 'map(ids, [#, checklist(folders + # + "/checklist.md").total])'
  all_items: 'flatten(map(ids, let id = #; map(checklist(folders + id + "/checklist.md").items, id + ": " + .text)))'
  other_sizes: filter(vars.sizes, get(#, 0) != params.current)
  dropped: without(map(vars.sizes, get(#, 0)), ids)
  shortened: 'filter(ids, # in agreed and checklist(folders + # + "/checklist.md").total < agreed[#])'

  # The ids of the unfinished phases. A tick in the overview proves nothing: the checklist must bear it out.
  left: >-
    filter(overview.items,
      .status != "complete" or not checklist(folders + .id + "/checklist.md").complete or .id in shortened)
    | map(.id)
  next_is_agreed: left[0] in agreed

  todo_path: folders + params.current + "/checklist.md"
  todo: checklist(todo_path)
  ticks: { text: "{{ todo.done }}/{{ todo.total }}" }
  has_grown: todo.total > agreed[params.current]
  # The overview's line for this phase no longer says what its checklist does.
  line_is_stale: >-
    any(overview.items, .id == params.current and (.status != "in_progress" or .count != ticks)) and readable
