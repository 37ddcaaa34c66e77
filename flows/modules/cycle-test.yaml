version: 1
name: cycle-test
description: Which test is a behavior's and how it is run, and that the older tests stay as they are.
exports:
  [is_written, loads, cannot_load, suite_fails, suite_passed, suite_summary, name, held, paths, line, output,
  none_weakened, others_kept, none_lost, to_waive, remember, adopt, hold, release]

params:
  id: { default: "", description: The behavior. }
  list: { default: "", description: The path of its test list. }
  listed: { default: "", description: The test that its row names. }
  characterizes: { default: false, description: Whether the test records what the code does today. }
  cwd: { default: ., description: Where the commands run. }
  suite: { default: "", description: Runs every test. }
  single: { default: "", description: "Runs the test that {file} and {name} stand for." }
  files: { default: [], description: Globs for the files that hold tests. }
  other_files: { default: [], description: Those of other stacks. }
  by_line: { default: [], description: Those that test_cases() cannot read. Their assertion lines are kept instead. }
  assertion: { default: assert, description: What makes a line of a test an assertion. }
  excused: { default: [], description: The tests that may fail. }
  passed_before: { default: [], description: The ids that passed before this cycle. }
  missing_symbol: { default: "^$", description: The output of a test that failed before it reached an assertion. }
  put_back: { default: "", description: What the agent is told to do about a changed test. }
  waived: { default: false, description: Whether the person has let older tests change. }
vars:
  held: "" # the test once it is seen, so that another cannot stand in for it
  older: { type: set } # each test from before the cycle, as `name@digest`
  sealed: { type: set } # and from when the behavior's test was seen
  places: { type: set } # the `file::name` of each, to tell whose change it was
  withdrawn: [] # the older tests that others changed or removed before the test was seen

use:
  suite:
    module: suite
    with: { line: "{{ params.suite }}", cwd: "{{ params.cwd }}", excused: "{{ params.excused }}",
            known: "{{ params.passed_before }}" }

guards:
  is_written:
    expr: name contains "::" and exists(prefix + file) and name not in params.excused
    message:
      all:
        - { if: name == "" and cannot_load, text: "{{ cannot_load_advice }}" }
        - - { if: name == "", text: "{{ params.id }} needs a test of its own." }
          - text: "{{ params.id }} needs a test of its own, and {{ name }} is none."
        - Write it, and put it as `file::name` in the row's test cell in {{ params.list }}.
  loads: { expr: not unloaded, message: "{{ cannot_load_advice }}" }
  none_weakened:
    expr: params.waived or len(weakened) == 0
    message: "Changed or removed: {{ list_of(weakened, 20) }}. {{ way_out }}"
  others_kept:
    expr: params.waived or len(others_weakened) == 0
    message: "Changed or removed: {{ list_of(others_weakened, 20) }}. {{ way_out }}"
  none_lost:
    expr: params.waived or len(lost) == 0
    message: >-
      Deleted or skipped: {{ list_of(lost, 10) }}. {{ params.put_back }}
      Only the person can allow it, by replying "waive".

actions:
  remember: [set: { older: "{{ cases }}", places: "{{ places }}" }]
  adopt: [set: { held: "{{ name }}" }]
  hold:
    - adopt
    - set: { withdrawn: "{{ withdrawn }}", older: "{{ common(cases, vars.older) }}" }
    - set: { sealed: "{{ cases }}", places: "{{ places }}" }
  release: [set: { held: "", sealed: [] }]

let:
  # Which test it is. With an empty cell, it is the one that has begun to fail.
  name: 'vars.held ?: (params.listed ?: found)'
  found:
    - { if: len(changed_files) == 0 or len(newly_red) != 1, text: "" }
    - text: "{{ trimPrefix(found_file, prefix) }}::{{ newly_red[0] }}"
  changed_files: within(changed(), params.files)
  newly_red: uniq(map(without(suite.broke, params.passed_before), test_name(#)))
  found_file: "find(changed_files, has_test(newly_red[0], #)) ?? changed_files[0]"

  # Its file may be named from the project's root, or from where the commands run.
  prefix: [{ if: params.cwd != ".", text: "{{ params.cwd }}/" }]
  file_as_named: split(name, "::")[0]
  file: [{ if: exists(prefix + file_as_named), value: file_as_named }, { value: "trimPrefix(file_as_named, prefix)" }]
  paths: let path = split(vars.held, "::")[0]; [path, prefix + path]

  # The test by itself. Where only the suite can run it, the suite runs instead: as a pattern, the title "adds (1)"
  # selects nothing, and a file of Go tests does not compile without its package.
  single: 'fill(params.single, {file: file, files: [file], name: last(split(name, "::", 2))})'
  line:
    - if: tests_with(single, params.cwd).status in ["empty", "broken", "no_runner"] and suite_has_it
      value: params.suite
    - value: single
  suite_has_it: len(named(concat(suite.result.passed, suite.result.failed), name)) > 0
  alone: tests_with(line, params.cwd)
  output: alone.tail
  has_new_case: len(without(named(concat(alone.passed, alone.failed), name), params.passed_before)) > 0
  unloaded: alone.status == "broken" or alone.status == "failed" and alone.tail matches params.missing_symbol
  cannot_load:
    - { if: params.characterizes, value: "false" }
    - { if: name == "", value: len(changed_files) > 0 and suite.result.status == "broken" }
    - value: unloaded
  cannot_load_advice: { text: "A test that cannot load is not red. Mend it, or add the smallest stub in source." }

  # The whole suite.
  suite_fails: suite.result.status in ["failed", "broken"]
  suite_passed: suite.result.passed
  suite_summary:
    all:
      - "`{{ params.suite }}` ->"
      - [{ if: len(suite_passed) == 0, text: "{{ suite.result.status }}" }, text: "{{ suite.counts }}"]
      - { if: suite.result.status == "failed", text: '(still open: {{ join(params.excused, ", ") }})' }

  # The older tests. A file that is kept by its assertion lines counts as one test, named by its path.
  test_paths: work(files(params.files, params.other_files))
  by_line: within(test_paths, params.by_line)
  assertions: map(grep(params.assertion, by_line), .file + "@" + digest(replace(trim(.text), " ", "")))
  cases: 'concat(test_cases(test_paths), map(by_line, # + "@"), assertions)'
  places: 'flatten(map(test_paths, let path = #; map(labels(test_cases(path)), path + "::" + #)))'
  altered: labels(without(concat(vars.older, vars.sealed), cases))
  weakened: 'filter(altered, let test = #; any(authored(), # == test or (# + "::" + test) in vars.places))'
  withdrawn: uniq(concat(vars.withdrawn, without(altered, weakened)))
  # The behavior's own test may be an older one that gains a case, as a table does, or that has never passed.
  others_weakened: "filter(weakened, len(named(name, #)) == 0 or not has_new_case)"
  lost: without(suite.lost, named(suite.lost, withdrawn))
  to_waive: [{ if: len(weakened) > 0, text: "{{ list_of(weakened, 10) }}" }, text: the checks on older tests and code]
  way_out:
    text: >-
      {{ params.put_back }} If an older test has to change, say why with `flowgate ask`: only the person can allow it,
      by replying "waive".
