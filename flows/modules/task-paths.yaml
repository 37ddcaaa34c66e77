version: 1
name: task-paths
description: The agent changes only the paths that its tasks were agreed to change.
exports: [kept_to, beyond, strays, writable, off_limits, rule, bind, note_strays]

params:
  tasks: { type: list, description: The tasks whose paths are open. }
  task: { default: [], description: "The id of the task in hand, if there is one." }
  dir: { type: string, description: A folder that is always open. }
  since: { type: string, description: The state from whose entry the work is counted. }

vars:
  allowed: []
  forbidden: []

guards:
  kept_to:
    expr: len(strays) == 0
    message: "This task may not change {{ strays }}. {{ rule }} Undo that; only the person can widen the plan."

actions:
  bind: [set: { allowed: "{{ allowed_to_any }}", forbidden: "{{ forbidden_to_all }}" }]
  note_strays:
    - note:
        - if: len(beyond) > 0 and len(params.task) > 0
          text: "Changed outside the paths of task {{ params.task[0] }}: {{ list_of(beyond, 10) }}"

let:
  allowed_to_any:
    - { if: "any(params.tasks, len(.allowed) == 0)", value: '["**"]' }
    - value: uniq(flatten(map(params.tasks, .allowed)))
  forbidden_to_all: >-
    uniq(filter(flatten(map(params.tasks, .forbidden)), let glob = #; all(params.tasks, glob in .forbidden)))

  work: authorship(params.since)
  beyond: uniq(concat(outside(work.files, vars.allowed), within(work.files, vars.forbidden)))
  # Only a file that is surely and wholly the agent's is ordered undone.
  strays: without(beyond, work.unsure, work.shared)

  # A file that has strayed may be written once more, to put it back.
  writable:
    - { if: "len(outside(event.writes, vars.allowed, params.dir)) == 0", value: "concat(vars.allowed, [params.dir])" }
    - value: concat(vars.allowed, [params.dir], beyond)
  off_limits:
    - if: len(within(event.writes, vars.forbidden)) > 0 and len(outside(event.writes, beyond)) > 0
      value: vars.forbidden
    - value: "[]"

  rule:
    - { if: len(vars.forbidden) == 0, text: "Change {{ scope }}." }
    - text: 'Change {{ scope }}, and never {{ join(vars.forbidden, ", ") }}.'
  scope: [{ if: 'vars.allowed == ["**"]', text: what it takes }, { text: 'only {{ join(vars.allowed, ", ") }}' }]
