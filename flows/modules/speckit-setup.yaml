version: 1
name: speckit-setup
description: One stack of the profile is proved by running its commands.
exports: [format, has_profile, commands_work, consent]

params:
  stack: { default: "", description: The stack to prove. }
  default_stack: { default: "", description: The one that the profile must have in any case. }
vars:
  consented: false

use: { profile: speckit-profile }

guards:
  has_profile:
    expr: params.default_stack in profile.names and stack.test_glob != nil and cwd != ""
    message: >-
      {{ profile.path }} needs YAML frontmatter with `default: NAME` and, under `stacks: {NAME: ...}`, at least
      `suite` and `test_glob`; `cwd` is a folder of the project.
  commands_work: may_run and suite_runs and file_runs and single_runs and no_match_is_no_pass and others_run
  may_run:
    expr: vars.consented or (stack.side_effects ?? false) == false
    message: >-
      `{{ stack.suite }}` has side effects. Say which with `flowgate ask`; it runs once the person replies "approve".
  suite_runs:
    expr: >-
      suite.status in ["passed", "empty"]
      or suite.status == "failed" and (len(suite.failed) > 0 or profile.settings.suite_baseline == "red")
    message: "`suite` does not work in {{ cwd }}. If its tests really fail, record `suite_baseline: red`."
  file_runs:
    expr: suite.status == "empty" or exemplar != "" and exists(cwd + "/" + exemplar) and one_file.status in ran
    message: "`exemplar.unit` must be a test file, from {{ cwd }}, and `file` must run its tests."
  single_runs:
    expr: stack.single == nil or suite.status == "empty" or sample != "" and one_test.status in ran
    message:
      all:
        - - { if: sample == "", text: "`single` did not run a test of {{ exemplar }}." }
          - text: "`single` did not run a test of {{ exemplar }} named {{ sample }}."
        - Mend it, or give the name to try as `example`.
  no_match_is_no_pass:
    expr: stack.single == nil or not (no_test.status == "passed" or len(no_test.passed) > 0)
    message: "`single` passes for a name that matches nothing. Mend it, or set it to null so that whole files are run."
  others_run:
    expr: len(unusable) + len(uninstalled) == 0
    message: "`{{ join(concat(unusable, uninstalled), '` and `') }}` did not work. What is missing is null."

actions:
  consent:
    - note: [{ if: has_profile and not may_run, text: "Allowed despite its side effects: {{ stack.suite }}" }]
    - set: { consented: true }

let:
  format:
    text: |
      ---
      default: python
      stacks:
        python:
          cwd: .
          runner: pytest
          single: 'pytest "{file}::{name}"'
          file: pytest {file}
          suite: pytest
          test_glob: "tests/**/test_*.py"
          exemplar: { unit: tests/test_store.py }
      ---

  stack: profile.stacks[params.stack]
  cwd: profile.cwds[params.stack] ?? "."
  ran: '["passed", "failed"]'

  # The commands are tried on the exemplar, and on one test of it.
  given_exemplar: [{ if: type(stack.exemplar) == "map", value: stack.exemplar.unit }, { value: stack.exemplar }]
  exemplar: trimPrefix(string(given_exemplar ?? ""), cwd + "/")
  on_exemplar: "{file: exemplar, files: [exemplar]}"
  ids: concat(one_file.passed, one_file.failed)
  sample_id: 'find(ids, # contains exemplar) ?? first(ids) ?? ""'
  sample_name:
    - { if: 'sample_id contains "::"', value: 'split(sample_id, "::", 2)[1]' }
    - value: last(split(replace(sample_id, "#", "."), "."))
  sample: string(stack.example ?? split(sample_name, "[")[0])

  suite: tests_with(stack.suite, cwd)
  one_file: tests_with(fill(stack.file ?? stack.suite, on_exemplar), cwd)
  one_test: 'tests_with(fill(stack.single, merge(on_exemplar, {name: sample})), cwd)'
  no_test: 'tests_with(fill(stack.single, merge(on_exemplar, {name: "flowgate_no_such_test"})), cwd)'

  outer_exemplar: profile.outer_exemplars[params.stack] ?? ""
  file_for: '{acceptance: outer_exemplar ?: exemplar, coverage: exemplar}'
  unusable: >-
    filter(["acceptance", "coverage"], stack[#] != nil) | filter(
      let line = fill(stack[#], {file: file_for[#], files: [file_for[#]], name: sample});
      tests_with(line, cwd).status not in ["passed", "failed", "empty"])
  # One never ends and the other may take hours, so their programs are looked up and not run.
  uninstalled: >-
    filter(["mutation", "watch"], stack[#] != nil) | filter(
      let program = find(split(string(stack[#]), " "), # != "" and not (# contains "=")) ?? "";
      tests_with(fill("type {program}", {program: program}), cwd).status != "passed")
