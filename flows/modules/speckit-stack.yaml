version: 1
name: speckit-stack
description: Which stack of the profile is in use, which are still to be proved, and which one a behavior belongs to.
exports: [name, default_name, has_default, unproved, of_behavior, suite, cwd, single, single_outer, globs, other_globs,
  helpers, inline_tests, is_wrong, switch, mark_proved]

params:
  preferred: { default: "", description: Stands in for the profile's default. }
  prove_again: { default: false, description: Whether the stacks that are already in the profile must be proved too. }
  list: { default: "", description: The test list's path. }
  next: { default: "", description: The behavior whose turn it is. }
vars:
  in_use: ""
  proved: { type: list, default: "{{ trusted }}" } # digests, so that a stack that is edited is proved again

use: { profile: speckit-profile }

actions:
  mark_proved: [add: { proved: "{{ digest(settings) }}" }]
  switch: [set: { in_use: "{{ needed }}" }]

let:
  trusted: [{ if: params.prove_again, value: "[]" }, { value: "map(profile.names, digest(profile.stacks[#]))" }]
  unproved: filter(profile.names, digest(profile.stacks[#]) not in vars.proved)
  default_name:
    - { if: params.preferred != "", value: params.preferred }
    - value: string(profile.settings.default ?? first(profile.names) ?? "")
  has_default: default_name in profile.names
  name:
    - { if: len(unproved) > 0, value: "unproved[0]" }
    - { if: vars.in_use in profile.names, value: vars.in_use }
    - value: default_name

  # A behavior belongs to a stack whose globs fit its test file, and by choice to one that has the file.
  of_behavior: >-
    fromPairs(map(behaviors(params.list).items,
      let file = .test_file;
      let fit = filter(concat([default_name], profile.names), file != "" and len(within([file], profile.globs[#])) > 0);
      [.id, find(fit, exists(profile.cwds[#] + "/" + file)) ?? first(fit) ?? default_name]))
  needed: [{ if: params.next != "", value: "of_behavior[params.next]" }, { value: name }]
  is_wrong: needed != name

  settings: profile.stacks[name]
  cwd: profile.cwds[name] ?? "."
  suite: settings.suite
  single: settings.single ?? settings.file ?? suite
  single_outer: settings.acceptance ?? single
  globs: profile.globs[name]
  other_globs: flatten(map(without(profile.names, [name]), profile.globs[#]))
  helpers: 'map(flatten([settings.helpers ?? []]), project_path(cwd + "/" + #))'
  inline_tests: settings.inline_tests ?? (suite contains "cargo")
