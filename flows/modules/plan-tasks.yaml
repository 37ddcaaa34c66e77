version: 1
name: plan-tasks
description: Takes the tasks of a plan one at a time, and knows how each is checked.
exports: [id, done, method, test_first, open, in_hand, bounds, strongest, is_refactoring, is_bug, is_dropped, title,
          advice, how_to_verify, verified, unassign, read_progress, warn_of_open_paths, announce, note_unproven, finish,
          take_next, upgrade]

params:
  tasks: { type: list, description: The plan's tasks. }
  strategies: { type: list, description: "For each task: test, eval, spec-check or none." }
  file: { type: string, description: The plan. }
  progress: { type: string, description: The file in which an earlier run listed the tasks that it finished. }
  agreed: { type: list, description: "The terms as last agreed, with a digest of each task's id and title." }
  commit: { default: true, description: Whether each task must be committed. }
  has_eval: { default: false, description: Whether there is an eval to check a task of that strategy. }
  since: { default: next, description: The state whose entry begins a task. }

use:
  commits: commit-rules

vars:
  done:
    type: list
    default: "{{ exists(params.file) ? map(data(params.progress).completed_tasks ?? [], string(#)) : [] }}"
  id: "" # of the task in hand; "rework" after a retry; "" between tasks
  method: "" # its strategy
  test_first: false
  upgraded: false

guards:
  # The line is the agent's own text, so the agent runs it, under the host's permissions.
  verified:
    expr: line == "" or ran(line)
    message: >-
      Run the verification of task {{ vars.id }}, `{{ line }}`, and mend the work until it succeeds. If the line
      itself is wrong, correct it in {{ params.file }} and ask the person to reply "confirm".

actions:
  announce:
    - say:
        - { if: len(in_hand) > 0 and len(open) > 1, text: "Task {{ vars.id }} is done. Next:" }
        - { if: len(in_hand) > 0, text: "Task {{ vars.id }} is done." }
  note_unproven:
    - note:
        - if: len(untested_source) > 0
          text: "Task {{ vars.id }} ({{ exemption }}) changed code with no test: {{ list_of(untested_source) }}"
    - note:
        - if: line == "" and any(in_hand, .verification != "" and not ran(.verification))
          text: "The verification of task {{ vars.id }} was not seen to succeed: {{ in_hand[0].verification }}"
  unassign: [set: { id: "" }]
  # After a replan, a task that was done stays done only under the same title.
  read_progress: [set: { done: "{{ map(still_done, .id) }}", id: "" }]
  warn_of_open_paths:
    - say: '{{ join(map(filter(open, len(.allowed) == 0), "Warning: task " + .id + " names no allowed paths."), " ") }}'
  finish: [set: { done: "{{ concat(vars.done, map(in_hand, .id)) }}" }]
  take_next:
    - set:
        id: [{ if: len(open) > 0, text: "{{ open[0].id }}" }, { if: event.name == "retry", text: rework }]
        method:
          - { if: len(open) > 0, text: "{{ params.strategies[open[0].number - 1] }}" }
          - text: "{{ strongest }}"
    - set: { test_first: '{{ vars.method == "test" and none(in_hand, .untested != "" or .type == "test") }}' }
  upgrade: [set: { method: test, test_first: true, upgraded: true }]

let:
  open: filter(params.tasks, .id not in vars.done)
  still_done: >-
    filter(params.tasks, .id in vars.done and (len(params.agreed) == 0 or digest([.id, .title]) in params.agreed))
  # A list of one, or of none during rework and the checks, when the paths of every task are open.
  in_hand: filter(params.tasks, .id == vars.id)
  bounds: [{ if: len(in_hand) > 0, value: in_hand }, { value: params.tasks }]
  is_refactoring: any(in_hand, .type == "refactor")
  is_bug: any(in_hand, .type == "fix" or .type not in code_types and len(.bug_words) > 0)
  is_dropped: vars.id not in ["", "rework"] and none(in_hand, digest([.id, .title]) in params.agreed)

  # A task that only adds a test may be meant to leave it failing.
  line: first(map(filter(in_hand, .type != "test"), .command)) ?? ""
  how_to_verify: [{ if: line != "", text: "Once the work is ready, run `{{ line }}` as written, with no pipe." }]
  exemption: >-
    first(map(in_hand, .no_test + .untested ?: .verify ?: .type)) ?: vars.method
  untested_source:
    - { if: vars.test_first or vars.method == "eval" and params.has_eval, value: "[]" }
    - value: outside(authored(params.since), test_files(), params_of("tdd").free_files ?? [])

  code_types: '["feat", "fix", "refactor", "perf"]'
  unplanned_code: any(commits.own, .type in code_types) and none(params.tasks, .type in code_types)
  strongest:
    - { if: unplanned_code or vars.upgraded, value: '"test"' }
    - value: 'find(["test", "eval", "spec-check", "none"], # in params.strategies or # == plan_wide) ?? "test"'
  plan_wide: plan(params.file).verify

  title:
    - if: len(in_hand) > 0
      text: >-
        Task {{ vars.id }} of {{ len(params.tasks) }}: {{ in_hand[0].title }} ({{ params.file }}:{{ in_hand[0].line }}).
  # For a task that is not done test first.
  advice:
    all:
      - - { if: params.commit, text: "It needs no failing test first: do it, commit and stop." }
        - text: "It needs no failing test first: do it and stop."
      - { if: 'any(in_hand, .untested != "")', text: Say in the commit's body how to check it by hand. }
