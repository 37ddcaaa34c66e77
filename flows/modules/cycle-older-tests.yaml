version: 1
name: cycle-older-tests
description: The agent changes, skips and removes no test that was there before the cycle, nor its own once it is seen.
exports: [none_weakened, others_kept, none_lost, to_waive, remember, seal, unseal]

params:
  files: { default: [], description: Globs for the files that hold tests. }
  by_line: { default: [], description: Those that test_cases() cannot read. Their assertion lines are kept instead. }
  assertion: { default: assert, description: What makes a line of a test an assertion. }
  test: { default: "", description: "The behavior's own test, as `file::name`." }
  test_is_new: { default: false, description: "Whether it has a case that did not pass before." }
  not_passing: { default: [], description: "The ids that passed before, and no longer do." }
  advice: { default: "", description: What the agent is told to do about a change. }
  waived: { default: false, description: Whether the person has let older tests change. }
vars:
  older: { type: set } # each test from before the cycle, as `name@digest`
  sealed: { type: set } # and from when the behavior's test was seen
  places: { type: set } # the `file::name` of each, to tell whose change it was
  withdrawn: [] # the older tests that others changed or removed before the test was seen

guards:
  none_weakened:
    expr: params.waived or len(weakened) == 0
    message: "Changed or removed: {{ list_of(weakened, 20) }}. {{ way_out }}"
  others_kept:
    expr: params.waived or len(others_weakened) == 0
    message: "Changed or removed: {{ list_of(others_weakened, 20) }}. {{ way_out }}"
  none_lost:
    expr: params.waived or len(lost) == 0
    message: >-
      Deleted or skipped: {{ list_of(lost, 10) }}. {{ params.advice }}
      Only the person can allow it, by replying "waive".

actions:
  remember: [set: { older: "{{ cases }}", places: "{{ places }}" }]
  seal:
    - set:
        withdrawn: "{{ withdrawn }}"
        older: "{{ common(cases, vars.older) }}"
        sealed: "{{ cases }}"
        places: "{{ places }}"
  unseal: [set: { sealed: [] }]

let:
  paths: work(files(params.files))
  cases: concat(test_cases(paths), assertion_lines)
  # Such a file counts as one test that is named by its path.
  assertion_lines: >-
    within(paths, params.by_line) | map(let path = #; let lines = split(doc(path).text, "\n");
    [path + "@", lines | filter(# matches params.assertion) | map(path + "@" + digest(replace(trim(#), " ", "")))])
    | flatten()
  places: 'flatten(map(paths, let path = #; map(labels(test_cases(path)), path + "::" + #)))'

  altered: labels(without(concat(vars.older, vars.sealed), cases))
  weakened: 'filter(altered, let name = #; any(authored(), # == name or (# + "::" + name) in vars.places))'
  withdrawn: uniq(concat(vars.withdrawn, without(altered, weakened)))
  # The behavior's own test may be an older one that gains a case, as a table does, or that has never passed.
  others_weakened: 'filter(weakened, len(named([params.test], #)) == 0 or not params.test_is_new)'
  lost: without(params.not_passing, named(params.not_passing, withdrawn))

  to_waive:
    - { if: len(weakened) > 0, text: "{{ list_of(weakened, 10) }}" }
    - text: the checks on older tests and code
  way_out:
    text: >-
      {{ params.advice }} If an older test has to change, say why with `flowgate ask`: only the person can allow it, by
      replying "waive".
