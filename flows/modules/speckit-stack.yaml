version: 1
name: speckit-stack
description: >-
  The stacks of the profile. The person approves their commands, each stack is proved by running those, and one at a
  time is in use.
exports: [name, settings, names, folders, unproved, has_default, of_behavior, in_list, single, other_globs, format,
          is_wrong, has_profile, approved, just_approved, asks_for_other, commands_work, switch, mark_proved, ask,
          approve, note_changed]

params:
  profile: { type: string, description: The profile's path. }
  list: { type: string, description: The test list's path. }
  next: { default: "", description: The behavior whose turn it is. }
  outer: { default: false, description: Whether the one in its cycle is an acceptance behavior. }
  preferred: { default: "", description: Stands in for the profile's default. }
  prove_again: { default: false, description: Whether the stacks that are already in the profile must be proved too. }
vars:
  in_use: ""
  proved: { type: list, default: "{{ trusted }}" } # digests, so that a stack that is edited is proved again
  asked: { type: list, default: [] } # the commands that the person was last shown
  just_approved: false

guards:
  has_profile: has_settings and globs_fit
  has_settings:
    expr: has_default and name in complete
    message: >-
      {{ params.profile }} needs YAML frontmatter with `default: NAME` and, under `stacks: {NAME: ...}`, at least
      `suite` and `test_glob`; `cwd` is a folder of the project.
  globs_fit: { expr: name not in misfits, message: "The `test_glob` of {{ name }} must match {{ exemplar }}." }
  # The agent writes these lines, and hooks run outside the host's sandbox.
  approved:
    expr: len(unapproved) == 0
    message: "The person has not approved these commands of {{ params.profile }}: {{ list_of(unapproved) }}."
  commands_work: approved and suite_runs and file_runs and single_runs and no_match_is_no_pass and others_run
  suite_runs:
    expr: >-
      suite.status in ["passed", "empty"]
      or suite.status == "failed" and (len(suite.failed) > 0 or profile.suite_baseline == "red")
    message: "`suite` does not work in {{ cwd }}. If its tests really fail, record `suite_baseline: red`."
  file_runs:
    expr: suite.status == "empty" or exemplar != "" and exists(cwd + "/" + exemplar) and one_file.status in ran
    message: "`exemplar.unit` must be a test file, from {{ cwd }}, and `file` must run its tests."
  single_runs:
    expr: settings.single == "" or suite.status == "empty" or sample != "" and one_test.status in ran
    message:
      all:
        - - { if: sample == "", text: "`single` did not run a test of {{ exemplar }}." }
          - text: "`single` did not run a test of {{ exemplar }} named {{ sample }}."
        - Mend it, or give the name to try as `example`.
  no_match_is_no_pass:
    expr: settings.single == "" or not (no_test.status == "passed" or len(no_test.passed) > 0)
    message: "`single` passes for a name that matches nothing. Mend it, or set it to null so that whole files are run."
  others_run:
    expr: len(unusable) == 0
    message: "`{{ join(unusable, '` and `') }}` did not work. What is missing is null."

actions:
  switch: [set: { in_use: "{{ needed }}" }]
  mark_proved: [add: { proved: "{{ settings.digest }}" }, set: { just_approved: false }]
  ask:
    - set: { asked: "{{ to_ask }}" }
    - notify: |-
        speckit would run these commands of {{ params.profile }}, outside the agent's sandbox:
          {{ join(vars.asked, "\n  ") }}
  note_changed: [note: "The profile's commands changed during {{ run.state }}"]
  approve:
    - approve: { texts: "{{ vars.asked }}" }
    - set: { just_approved: "{{ len(unproved) > 0 }}" }
    - note: [{ if: len(risky) > 0, text: "Allowed despite its side effects: {{ list_of(risky) }}" }]

let:
  profile: speckit_profile(params.profile)
  names: profile.names
  folders: map(names, profile.stacks[#].cwd)
  trusted: [{ if: params.prove_again, value: "[]" }, { value: "map(names, profile.stacks[#].digest)" }]
  unproved: 'filter(names, profile.stacks[#].digest not in vars.proved or # not in complete or # in misfits)'
  complete: filter(names, let stack = profile.stacks[#]; len(stack.globs) > 0 and stack.cwd != "" and exists(stack.cwd))
  misfits: >-
    filter(names, let stack = profile.stacks[#]; let file = project_path(stack.cwd + "/" + stack.exemplar);
      stack.exemplar != "" and exists(file) and len(within(file, stack.globs)) == 0)
  default_name: "params.preferred ?: profile.default"
  has_default: default_name in names

  unapproved: uniq(flatten(map(names, profile.stacks[#].commands))) | filter(not approved(#))
  # A message is cut when it is long, and the person approves only what they are shown.
  to_ask: 'take(unapproved, max(1, count(1..len(unapproved), len(join(take(unapproved, #), "   ")) < 1500)))'
  asks_for_other: join(to_ask, "\n") != join(vars.asked, "\n")
  risky: map(names, profile.stacks[#]) | filter(.side_effects and .commands[0] in vars.asked) | map(.suite)

  # The stack in use.
  name:
    - { if: len(unproved) > 0, value: "unproved[0]" }
    - { if: vars.in_use in names, value: vars.in_use }
    - value: default_name
  settings: profile.stacks[name]
  cwd: settings.cwd
  single:
    - { if: params.outer and settings.acceptance != "", value: settings.acceptance }
    - value: "settings.single ?: (settings.file ?: settings.suite)"
  other_globs: flatten(map(without(names, name), profile.stacks[#].globs))

  # A behavior belongs to a stack whose globs fit its test file, and by choice to one that has the file.
  of_behavior: >-
    fromPairs(map(behaviors(params.list).items,
      let file = .test_file;
      let fit = filter(concat([default_name], names), file != "" and len(within(file, profile.stacks[#].globs)) > 0);
      [.id, find(fit, exists(profile.stacks[#].cwd + "/" + file)) ?? first(fit) ?? default_name]))
  in_list: uniq(concat(map(filter(behaviors(params.list).items, .state != "DROPPED"), of_behavior[.id]), [name]))
  needed: [{ if: params.next != "", value: "of_behavior[params.next]" }, { value: name }]
  is_wrong: needed != name

  # Its commands are tried on the exemplar, and on one test of it.
  exemplar: settings.exemplar
  ids: concat(one_file.passed, one_file.failed)
  sample: 'settings.example ?: test_name(find(ids, # contains exemplar) ?? first(ids) ?? "")'
  on_file: "{file: exemplar, files: [exemplar]}"
  ran: '["passed", "failed"]'
  suite: tests_with(settings.suite, cwd)
  one_file: "tests_with(fill(settings.file ?: settings.suite, on_file), cwd)"
  one_test: "tests_with(fill(settings.single, merge(on_file, {name: sample})), cwd)"
  no_test: 'tests_with(fill(settings.single, merge(on_file, {name: "flowgate_no_such_test"})), cwd)'
  outer_exemplar: "settings.acceptance_exemplar ?: exemplar"
  unusable: concat(map(failed_to_run, .key), map(not_installed, .key))
  failed_to_run: >-
    [{key: "acceptance", line: settings.acceptance, file: outer_exemplar},
     {key: "coverage", line: settings.coverage, file: exemplar}]
    | filter(.line != "" and tests_with(fill(.line, {file: .file, files: [.file], name: sample}), cwd).status
      not in ["passed", "failed", "empty"])
  # One never ends and the other may take hours, so their programs are looked up and not run.
  not_installed: >-
    [{key: "mutation", line: settings.mutation}, {key: "watch", line: settings.watch}] | filter(.line != "") | filter(
      let program = find(split(.line, " "), # != "" and not (# contains "=")) ?? "";
      tests_with(fill("type {program}", {program: program}), cwd).status != "passed")

  format:
    all:
      - |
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
      - >
        Paths start at cwd. A stack may also have acceptance, coverage, mutation and a list of helpers; what is
        missing is null. If the suite reaches a real service or data, add `side_effects: true` and run nothing before
        the person approves.
