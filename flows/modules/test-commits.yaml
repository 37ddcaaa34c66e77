version: 1
name: test-commits
description: A task's test is committed ahead of its code. Where it is not, that is kept as a gap.
exports: [gaps, commits_made, red_committed, test_came_first, left_unsplit, advice, record_gaps, record_unsplit]

params:
  required: { default: true, description: Whether the work must be committed. }
  tasks: { type: list, description: The plan's tasks. }
  task: { type: string, description: 'The id of the task in hand, or "rework".' }
  check_failed: { type: bool, description: Whether a failed check stands in for the failing test of a rework. }
  since: { type: string, description: The state whose entry begins a task. }

use:
  commits: { module: commit-rules, with: { since: "{{ params.since }}" } }

vars:
  gaps: []

guards:
  red_committed: params.task == "rework" and params.check_failed or follows_a_test_task
  test_came_first:
    expr: not params.required or red_committed or first_code == nil or test_ahead or has_gap
    message:
      all:
        - "This task takes two commits: `test: ...` with the test alone, then the code."
        - - if: can_split
            text: "Split yours with `git reset {{ commits.rewritable[0].sha[:7] }}~`, and commit again."
          - text: It is too late to split yours.
  # The agent is asked once to split its commit.
  left_unsplit:
    expr: (run.refusals > 0 or not can_split) and not test_came_first
    message:
      - { if: test_came_first, text: The task is not finished. }
      - text: If you stop again as it is, the phase is at best partial.

actions:
  # For the end of a nested tdd.
  record_gaps: [set: { gaps: '{{ concat(vars.gaps, filter([gap], # != "")) }}' }]
  record_unsplit: [set: { gaps: "{{ concat(vars.gaps, [unsplit]) }}" }]

let:
  commits_made: len(commits.own)
  first_code: findIndex(commits.own, .type in ["feat", "fix"])
  test_ahead: any(commits.own[:first_code], .type == "test")
  can_split: first_code != nil and first_code >= len(commits.own) - len(commits.rewritable)
  follows_a_test_task: >-
    any(params.tasks, .id == params.task and .number > 1 and params.tasks[.number - 2].type == "test")
  # tdd leaves the tests as it saw them fail. If they changed with the fix or after it, the reproduction holds others.
  from_the_fix: commits.own[findLastIndex(commits.own, .type == "fix") ?? len(commits.own):]
  late_tests: uniq(outside(within(work(map(from_the_fix, .files)), test_files()), "**/*.md"))

  has_gap: 'any(vars.gaps, # startsWith "task " + params.task + ":")'
  unsplit: { text: "task {{ params.task }}: no test commit ahead of the code" }
  gap:
    - { if: event.data.waived == true, text: "task {{ params.task }}: no test was seen failing" }
    - { if: event.name == "flow.partial" or not test_came_first and not can_split, text: "{{ unsplit }}" }
    - if: len(late_tests) > 0 and not red_committed
      text: >-
        task {{ params.task }}: the test that was seen failing is not the one committed ahead of the fix:
        {{ join(late_tests, ", ") }}

  advice:
    - if: red_committed
      text: If its failing test is there already, name it with `flowgate fire red test=NAME`. Commit before you stop.
    - if: params.required and none(params.tasks, .id == params.task and .type == "refactor")
      text: The test is its own commit, ahead of the code.
