version: 1
name: cycle-record
description: One behavior's row in a test list, and its entry in the cycle log.
exports:
  [readable, list_path, text, listed_test, characterizes, red_is_logged, may_have_changed, given_up, new_test_file,
  remember, log_earlier_red, record_red, log_break, record_green, record_done, reopen]

params:
  id: { default: "", description: The behavior. }
  dir: { default: ., description: The feature's folder. }
  test: { default: "", description: "Its test, as `file::name`." }
  line: { default: "", description: The command that runs that test. }
  output: { default: "", description: What that command prints. }
  suite: { default: "", description: The suite's command and its result. }
  source: { default: [], description: The source that the cycle changed. }
  early_source: { default: [], description: The source that was written before the test was seen. }
  commits: { default: [], description: The ids of the cycle's commits. }
  waived: { default: false, description: Whether the person let an older test change. }
vars:
  planned_file: "" # the row's test file when the cycle began

guards:
  readable: { expr: len(list.problems) == 0, message: "Mend {{ list_path }} first." }

actions:
  remember: [set: { planned_file: "{{ row.test_file }}" }]
  reopen: [mark: { path: "{{ list_path }}", item: "{{ params.id }}", as: PENDING }]
  log_earlier_red:
    - write:
        path: "{{ log_path }}"
        append: true
        text: |
          {{ heading }}- test: `{{ params.test }}` (red in an earlier entry)
  record_red:
    - mark: { path: "{{ list_path }}", item: "{{ params.id }}", as: RED, test: "{{ params.test }}" }
    - write:
        path: "{{ log_path }}"
        append: true
        text: |
          {{ heading }}- test: `{{ params.test }}`
          - source before red: {{ join(params.early_source, ", ") ?: "none" }}
          - red: `{{ params.line }}`
          {{ quoted_output }}
  log_break:
    - write:
        path: "{{ log_path }}"
        append: true
        text: |
          {{ heading }}- test: `{{ params.test }}` ({{ why_never_red }})
          - source before the test was seen: {{ join(params.early_source, ", ") ?: "none" }}
          - deliberate break in {{ join(authored("break"), ", ") }}: `{{ params.line }}`
          {{ quoted_output }}
  record_green:
    - mark: { path: "{{ list_path }}", item: "{{ params.id }}", as: GREEN, test: "{{ params.test }}" }
    - write: { path: "{{ log_path }}", append: true, text: "- green: {{ params.suite }}\n" }
  record_done:
    - mark: { path: "{{ list_path }}", item: "{{ params.id }}", as: "{{ last_state }}", test: "{{ params.test }}" }
    - write:
        path: "{{ log_path }}"
        append: true
        text: |
          - source: {{ join(params.source, ", ") ?: "none" }}
          - refactor: {{ join(authored("passed"), ", ") ?: "none" }}
          - commit: {{ join(map(params.commits, "`" + string(#)[:7] + "`"), ", ") ?: "none" }}{{ follow_up }}

let:
  list_path: project_path(params.dir + "/tdd/test-list.md")
  list: behaviors(list_path)
  row: 'find(list.items, .id == params.id) ?? {text: "", kind: "", state: "", test: "", test_file: ""}'
  text: row.text
  listed_test: row.test
  characterizes: row.kind == "characterization"
  last_state: [{ if: characterizes, text: BASELINE }, { text: DONE }]

  # A glance that spares most events the reading of the list.
  may_have_changed: len(event.writes) > 0 or event.command contains "test-list" or event.name == "hook.prompt"
  given_up: row.state in ["", "BLOCKED", "DROPPED"]
  new_test_file:
    - { if: row.state == "PENDING" and row.test_file != vars.planned_file, value: "[row.test_file]" }
    - value: "[]"

  log_path: project_path(params.dir + "/tdd/cycle-log.md")
  log: doc(log_path)
  entries: 'log.headings | filter(# contains ": " + params.id + " ") | map(log.sections[#])'
  red_is_logged: >-
    row.state in ["RED", "GREEN"] and row.test != ""
    and any(entries, # contains "`" + row.test + "`" and # contains "- red: `")
  number: 'count(log.headings, # matches "^Cycle [0-9]") + 1'
  heading: { text: "\n## Cycle {{ number }}: {{ params.id }} {{ row.text }}\n\n" }
  quoted_output: '"  ~~~~\n  " + replace(trim(params.output), "\n", "\n  ") + "\n  ~~~~"'
  why_never_red: [{ if: characterizes, text: characterization }, { text: passed at once }]
  follow_up: [{ if: params.waived, text: "\n- follow-up: the person let an older test change" }]
