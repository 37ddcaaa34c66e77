version: 1
name: speckit-audit
description: What the verifier is asked, and the faults that a program can find. Those count whatever a review says.
exports: [brief, has_verdict, faults, take]

params:
  list: { type: string, description: The test list's path. }
  log: { type: string, description: The cycle log's. }
  report: { type: string, description: The report's. }
  profile: { type: string, description: The profile's. }
  mutants: { default: some, values: [none, some, all], description: In which changed files the verifier tries them. }
  owed: { default: [], description: The ids of the behaviors that are still to be proven. }
  given_up: { default: [], description: Those that were dropped without the person's word. }
  written: { default: [], description: Those whose test is in its file. }
  early_ticks: { default: [], description: The texts of the tasks that are ticked ahead of their behaviors. }
  in_use: { default: [], description: The names of the stacks that the feature uses. }
  stacks: { default: [], description: "Pairs of a behavior's id and its stack." }
  checks: { default: [], description: Commands of the config that must pass. }
vars:
  faults: { type: list, default: [] }

guards:
  has_verdict:
    expr: upper(string(doc(params.report).frontmatter.verdict)) in ["PASS", "PASS_WITH_GAPS", "FAIL", "BLOCKED"]
    message: "{{ params.report }}:1: expected frontmatter with `verdict:` and PASS, PASS_WITH_GAPS, FAIL or BLOCKED."

actions:
  take:
    - set: { faults: '{{ map(found, "HIGH: " + #) }}' }
    - note: "{{ join(vars.faults, '; ') }}"
    - note: [{ if: len(on_trust) > 0, text: "Done by the log alone, with no test to run: {{ list_of(on_trust) }}" }]

let:
  brief:
    all:
      - >-
        For the verifier: fix nothing. Judge each behavior of {{ params.list }} PROVEN, LIKELY (red logged, history
        squashed), TEST_AFTER, NO_TEST or NOT_APPLICABLE; git history outranks {{ params.log }}. Look for weak or
        weakened tests and untested criteria.
      - - { if: params.mutants == "none", text: "Try no mutants.\n" }
        - text: "Try mutants one at a time in {{ mutated }}; edit each back exactly, and retest.\n"
      - >
        Write {{ params.report }} last, as Markdown: frontmatter with `verdict`, and the counts behaviors, proven,
        likely, test_after, no_test, high_smells, criteria_total, criteria_covered and mutants_survived; then
        `## Findings`, a table of #, Severity (HIGH, MED, LOW), Finding, Evidence.
      - >-
        FAIL: a HIGH finding, TEST_AFTER, NO_TEST, a weakened test, an untested criterion or a surviving mutant.
        PASS_WITH_GAPS: only weak evidence (LIKELY, no mutants or coverage). BLOCKED: the tests cannot run, or fail for
        another reason. Else PASS.
  mutated: [{ if: params.mutants == "all", text: every changed file }, text: a sample of the changed files]

  found: >-
    concat(
      map(params.early_ticks, "ticked ahead of its behavior: " + #),
      map(params.owed, # + " is not proven by a test"),
      map(list.unplaced, "still to place: " + .text),
      map(params.given_up, # + " was given up without the person's word"),
      map(not_passing, "the test of " + .id + " is gone, skipped or failing: " + .test),
      list_faults,
      map(filter(suites, .result.status != "passed"), "`" + .line + "` gave " + .result.status),
      map(filter(params.checks, not command(#).ok), "the check `" + # + "` fails"))

  list: behaviors(params.list)
  wanted: filter(list.items, .state != "DROPPED")
  list_faults: [{ if: len(wanted) == 0, value: '["the test list has no behavior left"]' }, value: list.problems]

  # The suite of every stack that a behavior uses is run.
  stacks: speckit_profile(params.profile).stacks
  stack_of: fromPairs(params.stacks)
  suites: 'map(params.in_use, ({line: stacks[#].suite, result: tests_with(stacks[#].suite, stacks[#].cwd)}))'
  passed: flatten(map(suites, .result.passed))
  skipped: flatten(map(suites, .result.skipped))

  # An acceptance test with a runner of its own is run alone. Any other is looked for in the suites' results.
  finished: filter(wanted, .id not in params.owed and .id not in without_test)
  without_test: map(filter(wanted, .id not in params.written and not (.test matches `^\S+$|::`)), .id)
  on_trust: without(without_test, params.owed)
  run_alone: filter(finished, .outer and stacks[stack_of[.id]].acceptance != "")
  failing_alone: >-
    filter(run_alone,
      let stack = stacks[stack_of[.id]];
      let file = trimPrefix(.test_file, stack.cwd + "/");
      tests_with(fill(stack.acceptance, {file: file, files: [file], name: .test_name}), stack.cwd).status != "passed")
  missing_from_suites: >-
    filter(finished, .id not in map(run_alone, .id) and len(named(passed, .test)) == 0
      and (.id not in params.written or len(named(skipped, .test)) > 0))
  not_passing: concat(failing_alone, missing_from_suites)
