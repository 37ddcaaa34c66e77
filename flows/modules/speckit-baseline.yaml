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

use:
  suite:
    module: suite
    with: { line: "{{ params.suite }}", cwd: "{{ params.cwd }}", excused: "{{ params.excused }}",
            known: "{{ kept(vars.passing) }}" }

guards:
  green_now:
    expr: suite.green or status == "empty" or open_file_is_broken
    message: "`{{ params.suite }}` gave {{ status }}. Mend that."
  still_green: green_now and none_lost
  none_lost:
    expr: status != "empty" and len(suite.lost) == 0
    message:
      - { if: len(suite.lost) > 0, text: "Deleted or skipped: {{ list_of(suite.lost, 10) }}. Put that back." }
      - text: "`{{ params.suite }}` runs no test. Put the tests back."

actions:
  take:
    - set: { result: "{{ summary }}", passing: "{{ keep(suite.result.passed) }}" }
    - write: { path: "{{ params.log }}", append: true, text: "{{ log_entry }}" }
  forget: [set: { result: "" }]
  # For the end of a cycle, which knows what passes now.
  carry_over: [set: { passing: "{{ event.data.passing }}" }]

let:
  status: suite.result.status
  open_file_is_broken: >-
    status == "broken" and len(params.excused) > 0 and len(suite.broke) == 0
    and any(params.open_files, suite.result.tail contains last(split(#, "/")))
  summary:
    - { if: green_now, text: green }
    - { if: len(suite.result.failed) > 0, text: "{{ status }}: {{ list_of(suite.result.failed) }}" }
    - text: "{{ status }}"

  log_entry:
    - { if: not doc(params.log).exists, text: "# Cycle log\n{{ section }}" }
    - { if: '"baseline" not in doc(params.log).sections', text: "{{ section }}" }
  commit: [{ if: git().head == "", text: none }, text: "`{{ git().head[:7] }}`"]
  section:
    text: |

      ## Baseline

      - suite: `{{ params.suite }}` -> {{ status }} ({{ suite.counts }})
      - commit: {{ commit }}
      - recorded: {{ timestamp() }}
