version: 1
name: cycle-test
description: One behavior's test. Which one it is, whether it fails or passes, and how the suite stands around it.
exports:
  [is_written, fails, passes, cannot_load, notices_break, suite_green, suite_fails, suite_passed, suite_summary, name,
  held, paths, line, output, has_new_case, no_longer_passing, hold, release]

params:
  id: { default: "", description: The behavior. }
  list: { default: "", description: The path of its test list. }
  listed: { default: "", description: The test that its row names. }
  characterizes: { default: false, description: Whether the test records what the code does today. }
  cwd: { default: ., description: Where the commands run. }
  suite: { default: "", description: Runs every test. }
  single: { default: "", description: "Runs the test that {file} and {name} stand for." }
  files: { default: [], description: Globs for the files that hold tests. }
  excused: { default: [], description: The tests that may fail. }
  passed_before: { default: [], description: The ids that passed before this cycle. }
  missing_symbol: { default: "^$", description: The output of a test that failed before it reached an assertion. }
vars:
  held: "" # the test once it is seen, so that another cannot stand in for it

guards:
  is_written:
    expr: name contains "::" and exists(prefix + file) and name not in params.excused
    message:
      all:
        - { if: name == "" and cannot_load, text: "{{ cannot_load_advice }}" }
        - - { if: name == "", text: "{{ params.id }} needs a test of its own." }
          - text: "{{ params.id }} needs a test of its own, and {{ name }} is none."
        - Write it, and put it as `file::name` in the row's test cell in {{ params.list }}.
  fails:
    expr: not params.characterizes and fails_on_assertion and (not has_ids or len(named(alone.failed, name)) > 0)
    message:
      - { if: params.characterizes, text: A characterization test must pass on the code as it is. Mend the test. }
      - { if: unloaded, text: "{{ cannot_load_advice }}" }
      - text: "{{ name }} did not run: `{{ line }}` gave {{ alone.status }}."
  passes:
    expr: passed
    message: "{{ name }} does not pass yet. If the test itself is wrong, run `flowgate fire redo`."
  notices_break:
    expr: len(authored("break")) > 0 and fails_on_assertion and not passed
    message: >-
      {{ name }} has not been seen to fail. Change the source so that the behavior is wrong but the code still loads.
      If the test cannot notice, undo that and run `flowgate fire redo`.
  suite_green:
    expr: suite.status == "passed" or suite.status == "failed" and len(params.excused) > 0 and len(unexcused) == 0
    message: The suite is not green. Only the tests of other open behaviors may fail.

actions:
  hold: [set: { held: "{{ name }}" }]
  release: [set: { held: "" }]

let:
  # Which test it is. With an empty cell, it is the one that has begun to fail.
  name: 'vars.held ?: (params.listed ?: found)'
  found:
    - { if: len(changed_files) == 0 or len(newly_red) != 1, text: "" }
    - text: "{{ trimPrefix(found_file, prefix) }}::{{ newly_red[0] }}"
  changed_files: within(changed(), params.files)
  # An id is `file::name` or ends in `.name` or `#name`. A case in brackets may follow.
  newly_red: >-
    without(unexcused, params.passed_before)
    | map(# contains "::" ? split(#, "::", 2)[1] : last(split(replace(#, "#", "."), ".")))
    | map(split(#, "[")[0]) | uniq()
  found_word: last(split(replace(newly_red[0], "::", " "), " "))
  found_file: find(changed_files, doc(#).text contains found_word) ?? changed_files[0]

  # Its file may be named from the project's root, or from where the commands run.
  prefix: [{ if: params.cwd != ".", text: "{{ params.cwd }}/" }]
  file_as_named: split(name, "::")[0]
  file: [{ if: exists(prefix + file_as_named), value: file_as_named }, { value: "trimPrefix(file_as_named, prefix)" }]
  paths: let path = split(vars.held, "::")[0]; [path, prefix + path]

  # The test by itself. Where {name} is read as a pattern, a title such as "adds (1)" selects nothing,
  # and the suite runs instead.
  single: 'fill(params.single, {file: file, files: [file], name: last(split(name, "::", 2))})'
  line:
    - if: tests_with(single, params.cwd).status == "empty" and len(named(concat(suite.passed, suite.failed), name)) > 0
      value: params.suite
    - value: single
  alone: tests_with(line, params.cwd)
  output: alone.tail
  has_ids: len(alone.passed) + len(alone.failed) + len(alone.skipped) > 0
  has_new_case: len(without(named(concat(alone.passed, alone.failed), name), params.passed_before)) > 0
  passed:
    - if: has_ids
      value: len(named(alone.passed, name)) > 0 and len(named(concat(alone.failed, alone.skipped), name)) == 0
    - value: alone.status == "passed"
  unloaded: alone.status == "broken" or alone.status == "failed" and alone.tail matches params.missing_symbol
  fails_on_assertion: alone.status == "failed" and not unloaded
  cannot_load:
    - { if: params.characterizes, value: "false" }
    - { if: name == "", value: len(changed_files) > 0 and suite.status == "broken" }
    - value: unloaded
  cannot_load_advice: { text: "A test that cannot load is not red. Mend it, or add the smallest stub in source." }

  # The whole suite.
  suite: tests_with(params.suite, params.cwd)
  suite_fails: suite.status in ["failed", "broken"]
  suite_passed: suite.passed
  unexcused: without(suite.failed, named(suite.failed, params.excused))
  no_longer_passing: let gone = without(params.passed_before, suite.passed); without(gone, named(gone, params.excused))
  suite_summary:
    all:
      - - { if: len(suite.passed) == 0, text: "{{ suite.status }}" }
        - text: "{{ len(suite.passed) }} passed, {{ len(suite.failed) }} failed"
      - { if: suite.status == "failed", text: '(still open: {{ join(params.excused, ", ") }})' }
