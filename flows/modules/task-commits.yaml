version: 1
name: task-commits
description: A task's test is committed ahead of its code. Where it is not, that is kept as a gap.
exports: [gaps, commits_made, red_committed, test_came_first, left_unsplit, advice, record_gaps, record_unsplit]

params:
  required: { default: true, description: Whether the work must be committed. }
  tasks: { type: list, description: The plan's tasks. }
  task: { type: string, description: 'The id of the task in hand, or "rework".' }
  check_failed: { type: bool, description: Whether a failed check stands in for the failing test of a rework. }
  since: { default: next, description: The state whose entry begins a task. }
vars:
  gaps: []

use:
  commits:
    module: test-commits
    with: { required: "{{ params.required }}", since: "{{ params.since }}", always: true }

guards:
  red_committed: params.task == "rework" and params.check_failed or follows_a_test_task
  test_came_first:
    expr: red_committed or commits.test_is_first or has_gap
    message: This task takes {{ commits.how_to_split }}
  # The agent is asked once to split its commit.
  left_unsplit:
    expr: (run.refusals > 0 or not commits.can_split) and not test_came_first
    message:
      - { if: test_came_first, text: The task is not finished. }
      - text: If you stop again as it is, the phase is at best partial.

actions:
  # For the end of a nested tdd.
  record_gaps: [set: { gaps: '{{ concat(vars.gaps, filter([gap], # != "")) }}' }]
  record_unsplit: [set: { gaps: "{{ concat(vars.gaps, [unsplit]) }}" }]

let:
  commits_made: count(commits.own, len(work(.files)) > 0) # an empty commit is no work
  follows_a_test_task: >-
    any(params.tasks, .id == params.task and .number > 1 and params.tasks[.number - 2].type == "test")
  # tdd leaves the tests as it saw them fail. If they changed with the fix or after it, the reproduction holds others.
  from_the_fix: commits.own[findLastIndex(commits.own, .type == "fix") ?? len(commits.own):]
  late_tests: uniq(outside(within(work(map(from_the_fix, .files)), test_files()), "**/*.md"))

  refactors: any(params.tasks, .id == params.task and .type == "refactor")
  has_gap: 'any(vars.gaps, # startsWith "task " + params.task + ":")'
  unsplit: { text: "task {{ params.task }}: no test commit ahead of the code" }
  gap:
    - { if: event.data.bent == true, text: "task {{ params.task }}: a test passed only once it was changed" }
    - { if: event.data.waived == true and not refactors, text: "task {{ params.task }}: no test was seen failing" }
    - { if: event.name == "flow.partial" or not test_came_first and not commits.can_split, text: "{{ unsplit }}" }
    - if: len(late_tests) > 0 and not red_committed
      text: >-
        task {{ params.task }}: the test that was seen failing is not the one committed ahead of the fix:
        {{ join(late_tests, ", ") }}

  advice:
    - if: red_committed
      text: If its failing test is there already, name it with `flowgate fire red test=NAME`. Commit before you stop.
    - if: params.required and not refactors
      text: "The test is its own commit, `test: ...`, ahead of the code."
