version: 1
name: speckit-audit
description: The faults in a finished feature that a program can find. They count whatever a review says.
exports: [faults, take]

params:
  list: { default: "", description: The test list's path. }
  owed: { default: [], description: The ids of the behaviors that are still to be proven. }
  given_up: { default: [], description: Those that were dropped without the person's word. }
  written: { default: [], description: Those whose test is in its file. }
  early_ticks: { default: [], description: The texts of the tasks that are ticked ahead of their behaviors. }
  stack: { default: "", description: The stack in use. }
  stacks: { default: [], description: "Pairs of a behavior's id and its stack." }
  checks: { default: [], description: Commands of the config that must pass. }
vars:
  faults: { type: list, default: [] }

use: { profile: speckit-profile }

actions:
  take:
    - set: { faults: '{{ map(found, "HIGH: " + #) }}' }
    - note: "{{ join(vars.faults, '; ') }}"

let:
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
  stack_of: fromPairs(params.stacks)
  suites: >-
    uniq(concat(map(wanted, stack_of[.id]), [params.stack]))
    | map(let line = profile.stacks[#].suite; {line: line, result: tests_with(line, profile.cwds[#])})
  passed: flatten(map(suites, .result.passed))
  skipped: flatten(map(suites, .result.skipped))

  # An acceptance test with a runner of its own is run alone. Any other is looked for in the suites' results.
  finished: filter(wanted, .id not in params.owed and .test != "")
  run_alone: filter(finished, .outer and profile.stacks[stack_of[.id]].acceptance != nil)
  failing_alone: >-
    filter(run_alone,
      let name = stack_of[.id];
      let file = trimPrefix(.test_file, profile.cwds[name] + "/");
      let line = fill(profile.stacks[name].acceptance, {file: file, files: [file], name: .test_name});
      tests_with(line, profile.cwds[name]).status != "passed")
  missing_from_suites: >-
    filter(finished, .id not in map(run_alone, .id) and len(named(passed, .test)) == 0
      and (.id not in params.written or len(named(skipped, .test)) > 0))
  not_passing: concat(failing_alone, missing_from_suites)
