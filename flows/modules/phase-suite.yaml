version: 1
name: phase-suite
description: The whole test suite at the end of a phase, set against how it stood when the phase began.
exports: [failure, shortfalls, clean, timed_out, take_baseline, count_passing]

params:
  baseline_due: { type: bool, description: Whether `take_baseline` has anything to do now. }
  since: { type: string, description: The state whose last entry ended the last task. }

vars:
  failing: { type: set } # before the phase began
  passing: { type: set } # then, or at the end of a task

actions:
  take_baseline: [add: { failing: "{{ baseline.failing }}", passing: "{{ baseline.passing }}" }]
  count_passing: [add: { passing: "{{ suite.passed }}" }]

let:
  suite: tests()
  baseline:
    - { if: params.baseline_due, value: "{failing: without(suite.failed, broken_early), passing: suite.passed}" }
    - value: "{failing: [], passing: []}"
  # What this run broke before the plan was agreed did not fail "before".
  broken_early:
    - { if: len(suite.failed) == 0 or test_changes().was == "" or test_changes().doubtful, value: "[]" }
    - value: test_changes().broke

  flaky:
    - { if: "len(without(suite.failed, vars.failing)) == 0", value: "[]" }
    - value: without(test_changes().flaky, test_changes().broke)
  failed: without(suite.failed, flaky)
  no_new_failure: >-
    suite.status == "passed"
    or suite.status == "failed" and len(suite.failed) > 0 and len(without(failed, vars.failing)) == 0
  clean: no_new_failure and len(failed) == 0
  timed_out: suite.status == "timeout"
  failure:
    - if: not no_new_failure and len(suite.failed) > 0
      text: "the test suite's result is {{ suite.status }}: {{ list_of(suite.failed, 10) }}\n{{ suite.tail }}"
    - { if: not no_new_failure, text: "the test suite's result is {{ suite.status }}\n{{ suite.tail }}" }

  # What keeps a suite with no new failure from a full pass.
  shortfalls: 'filter([still_failing, no_longer_run, edited_late], # != "")'
  still_failing:
    - { if: no_new_failure and not clean, text: "failing since before the phase: {{ list_of(failed, 10) }}" }
  no_longer_run: [{ if: len(lost) > 0, text: "passed earlier, and now skipped or gone: {{ list_of(lost, 10) }}" }]
  edited_late: [{ if: len(edited) > 0, text: "tests edited after the last task: {{ list_of(edited, 10) }}" }]
  lost: without(vars.passing, suite.passed, flaky)
  edited: outside(within(authored(params.since), test_files()), "**/*.md")
