version: 1
name: speckit-baseline
description: The suite is green before the first cycle, but for the tests of open behaviors.
exports: [result, passing, green_now, still_green, take, forget, carry_over]

params:
  suite: { default: "", description: The command that runs every test. }
  cwd: { default: ., description: Where it runs. }
  log: { default: "", description: The cycle log's path. }
  excused: { default: [], description: The tests of open behaviors. They may fail. }
  open_files: { default: [], description: Their files. They may fail to load. }
vars:
  result: "" # green, or what it was instead; empty until it is taken
  passing: "" # the kept ids of the tests that pass

guards:
  green_now:
    expr: suite.status in ["passed", "empty"] or only_excused_fail and (suite.status == "failed" or open_file_is_broken)
    message: "`{{ params.suite }}` gave {{ suite.status }}. Mend that."
  still_green: green_now and none_lost
  none_lost:
    expr: suite.status != "empty" and len(lost) == 0
    message:
      - { if: len(lost) > 0, text: "Deleted or skipped: {{ list_of(lost, 10) }}. Put that back." }
      - text: "`{{ params.suite }}` runs no test. Put the tests back."

actions:
  take:
    - set: { result: "{{ summary }}", passing: "{{ keep(suite.passed) }}" }
    - write: { path: "{{ params.log }}", append: true, text: "{{ log_entry }}" }
  forget: [set: { result: "" }]
  # For the end of a cycle, which knows what passes now.
  carry_over: [set: { passing: "{{ event.data.passing }}" }]

let:
  suite: tests_with(params.suite, params.cwd)
  lost: without(kept(vars.passing), suite.passed)
  only_excused_fail: len(params.excused) > 0 and len(named(suite.failed, params.excused)) == len(suite.failed)
  open_file_is_broken: suite.status == "broken" and any(params.open_files, suite.tail contains last(split(#, "/")))
  summary:
    - { if: green_now, text: green }
    - { if: len(suite.failed) > 0, text: "{{ suite.status }}: {{ join(take(suite.failed, 5), ', ') }}" }
    - text: "{{ suite.status }}"

  log_entry:
    - { if: not doc(params.log).exists, text: "# Cycle log\n{{ section }}" }
    - { if: '"baseline" not in doc(params.log).sections', text: "{{ section }}" }
  commit: [{ if: git().head == "", text: none }, text: "`{{ git().head[:7] }}`"]
  section:
    text: |

      ## Baseline

      - suite: `{{ params.suite }}` -> {{ suite.status }} ({{ counts }})
      - commit: {{ commit }}
      - recorded: {{ timestamp() }}
  counts: { text: "{{ len(suite.passed) }} passed, {{ len(suite.failed) }} failed" }
