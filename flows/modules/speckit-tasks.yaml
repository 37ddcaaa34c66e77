version: 1
name: speckit-tasks
description: tasks.md is kept in step with the test list, by tags such as [U1].
exports: [how_to_tag, ahead, any_ahead, any_due, can_remedy, kept, linked, remember, forget, tick, untick, add_remedies,
          hand_over, just_ticked_early]

params:
  path: { default: "", description: The path of tasks.md. }
  in_step: { default: true, description: "With false, the file is never written." }
  ids: { default: [], description: The ids of all behaviors. }
  owed: { default: [], description: Those that are still to be proven. }
  proven: { default: [], description: Those that have been proven. }
  remedies: { default: [], description: "What a review found, to be added as tasks." }
vars:
  before: { type: list, default: [] } # the ids and ticks when the stage began

guards:
  kept:
    expr: len(lost) == 0
    message: "Existing tasks keep their ids and ticks. {{ params.path }} had: {{ join(lost, ', ') }}."
  linked:
    expr: 'not in_use or len(taskless) == 0 and none(file.optional, any(.tags, # in params.ids))'
    message:
      all:
        - In {{ params.path }} each behavior needs a compulsory task that carries its id, as in [U1].
        - [{ if: len(taskless) > 0, text: "No task has {{ join(taskless, ', ') }}." }, text: One is still optional.]

actions:
  remember: [set: { before: "{{ marks }}" }]
  forget: [set: { before: [] }]
  tick: [mark: { path: "{{ params.path }}", items: "{{ map(due, .line) }}", as: done }]
  untick:
    - say: "Unticked, being ahead of its behavior: {{ join(map(ahead, .text), '; ') }}"
    - mark: { path: "{{ params.path }}", items: "{{ map(ahead, .line) }}", as: open }
  hand_over: [say: "{{ left_over }}", note: "{{ left_over }}"]
  add_remedies:
    - write:
        path: "{{ params.path }}"
        append: true
        text: |

          ## Phase {{ phase_count + 1 }}: TDD remediation

          {{ speckit_tasks(params.path, params.remedies) }}

let:
  file: checklist(params.path)
  in_use: params.in_step and file.exists
  how_to_tag:
    - if: in_use
      text: >-
        In {{ params.path }}, make test tasks compulsory, put each before its implementation, and tag both with their
        behaviors, as in [U1]. Existing ids and ticks stay.

  # The tasks that name behaviors.
  tagged: >-
    map(concat(file.items, file.optional),
      let ids = filter(map(.tags, upper(#)), # matches `^[AU]\d+$` or # in params.ids);
      {line: "line " + string(.line), done: .done, text: .text, ids: ids})
    | filter(len(.ids) > 0)
  ahead: 'filter(tagged, .done and any(.ids, # in params.owed))'
  due: 'filter(tagged, not .done and all(.ids, # in params.proven and # not in params.owed))'
  any_ahead: params.in_step and len(ahead) > 0
  just_ticked_early: len(event.writes) > 0 and params.path in event.writes and any_ahead
  any_due: params.in_step and len(due) > 0
  taskless: without(params.owed, flatten(map(tagged, .ids)))
  untagged: 'filter(file.open, "line " + string(.line) not in map(tagged, .line)) | map(.id ?: .text)'
  left_over:
    - if: len(untagged) > 0
      text: "No behavior covers these open tasks, which are left to /speckit.implement: {{ list_of(untagged, 20) }}"

  marks: 'map(filter(file.items, .id != ""), .id + (.done ? " ticked" : ""))'
  lost: without(vars.before, marks)

  # If the count has changed, the verifier has added tasks itself.
  can_remedy: in_use and len(params.remedies) > 0 and len(marks) == len(vars.before)
  phase_count: 'count(doc(params.path).headings, # startsWith "Phase ")'
