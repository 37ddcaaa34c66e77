version: 1
name: red-green
description: Each new test is seen failing and then passes, and nothing that passed before fails.
exports:
  [fail, pass, passes_alone, each_failed, unchanged, none_lost, none_run, new_one_is_broken, more_have_failed,
  only_edited, being_mended, wrote_inline, test, owed, to_pass, reminder, baseline_advice, take_baseline, seal, run_all,
  run_chosen, record_red, record_proof, record_green, accept_edits, reopen, waive, note_lost, note_flaky, none_added,
  calls_nothing, stub_advice]

params:
  files: { default: [], description: Globs for the tests and their fixtures. }
  inline: { default: [], description: Globs for source files that hold their own tests. }
  ending: { default: true, description: "Whether the event may end the work, so that the whole suite must run." }
  refactoring: { default: false, description: Whether the tests may follow a rename. }
  stub_due: { default: false, description: Whether a test that fails on a missing name needs a stub to be red. }
  waived: { default: false, description: Whether the person has accepted the tests as they are. }
  # For a flow that has test commands of its own, and says which test is next.
  test: { default: "", description: "The one test that must fail and then pass, as `file::name`." }
  alone: { default: "", description: The command that runs it. }
  suite: { default: "", description: The command that runs every test. }
  cwd: { default: ., description: Where those two run. }
  excused: { default: [], description: The other tests that may fail. }
vars:
  was: "" # the suite's status before this cycle
  lacked_name: false # whether a test already called something that is missing
  passing: { type: set } # the ids that passed before this cycle
  failing: { type: set } # and those that failed, which may go on failing
  red: [] # the ids that were last seen failing, and must now pass
  owed: [] # new or changed tests that have yet to be seen failing
  test: "" # the name that the agent gave: until the end, only that test is run

use:
  # The run that should be green: the named test within a cycle, the whole suite at the end.
  suite:
    module: suite
    with:
      line: "{{ params.suite }}"
      cwd: "{{ params.cwd }}"
      excused: "{{ params.excused }}"
      only: [{ if: not whole, text: "{{ vars.test }}" }]
      known: "{{ known }}"
      failing: "{{ vars.failing }}"
      retry: "{{ params.suite == '' and whole and len(still_red) == 0 }}" # older tests get a second chance
  text:
    module: sealed-tests
    with: { files: "{{ params.files }}", inline: "{{ params.inline }}", whole: "{{ whole }}",
            ids_gone: "{{ suite.lost }}", waived: "{{ params.waived }}", open: "{{ params.refactoring }}",
            renamed: "{{ params.refactoring and as_many }}" }

guards:
  fail:
    expr: (fails_by_id or fails_by_exit_code) and not calls_nothing
    message:
      - { if: calls_nothing, text: "{{ stub_advice }}" }
      - if: trial.status == "broken" and unchanged and run.state == "red"
        text: >-
          A test that does not compile or load is not red: mend it, or run `flowgate fire stub` and add the smallest
          stub that lets it run and fail.
      - if: trial.status == "broken"
        text: >-
          A test that does not compile or load is not red: mend it, or add the smallest stub that lets it run and fail.
      - if: passes_already and run.state == "stub"
        text: >-
          The test passes already, so it proves nothing yet. Test what is missing, or break the code on purpose to see
          it fail.
      - if: passes_already
        text: >-
          The test passes already, so it proves nothing yet. Test what is missing, or run `flowgate fire stub` and
          break the code on purpose to see it fail.
      - { if: trial.status == "timeout", text: "The suite is too slow: run `flowgate fire red test=NAME`." }
      - if: trial.status == "failed"
        text: >-
          Only tests that failed before are failing. Write a new one, or adopt one with `flowgate fire red test=NAME`.
      - { if: trial.status == "no_runner", text: "No test can run yet. Write one, and set up its runner." }
      - text: No test is failing. Write one that fails before you change the source.
  pass:
    expr: len(unmet) == 0 and (result.status == "passed" or only_old_failures)
    message:
      all:
        - The tests are not green ({{ result.status }}).
        - { if: len(unmet) > 0, text: "These must pass: {{ list_of(unmet) }}." }
        - - if: result.status == "timeout"
            text: If nothing hangs, the person can raise the `timeout` of commands.test.
          - text: Mend the source.
        - { if: 'run.state in ["green", "refactor"]', text: "If a test itself is wrong, run `flowgate fire redo`." }
  each_failed:
    expr: len(vars.owed) == 0
    message: >-
      These tests are new or changed, and were never seen failing: {{ list_of(vars.owed) }}.
      Break the code on purpose, run the tests, and restore it. Mend a test that cannot fail.
      Only the person can excuse one, by replying "waive".
  unchanged: text.unchanged
  none_added:
    expr: unchanged or no_new_ids
    message: A new test must be seen failing, and a refactoring begins with none.
  none_lost: text.none_lost

actions:
  take_baseline:
    - set: { was: "{{ tests().status }}", passing: "{{ tests().passed }}", failing: "{{ tests().failed }}" }
    - set: { lacked_name: "{{ tests().status != 'passed' and tests().tail matches missing_name }}" }
    - text.begin
  seal: [text.seal]
  run_all: [set: { test: "" }]
  run_chosen: [set: { test: "{{ chosen }}" }]
  record_red:
    - set:
        red: "{{ failures }}"
        owed: "{{ never_failed }}"
        failing: "{{ without(vars.failing, failures) }}"
        test: "{{ chosen }}"
  record_proof:
    - say: "Seen failing: {{ list_of(without(vars.owed, never_failed), 20) }}."
    - set: { owed: "{{ never_failed }}" }
  record_green:
    - set:
        passing: "{{ concat(vars.passing, without(result.passed, named(result.passed, vars.owed))) }}"
        failing: "{{ without(vars.failing, result.passed) }}"
        was: [{ if: whole, text: "{{ result.status }}" }, { text: "{{ vars.was }}" }]
  accept_edits:
    - say: The tests still pass, so this edit needs no red.
    - note: "Edited while a check failed, and not seen failing since: {{ list_of(text.edited, 10) }}"
  # Once there is code, a red test may not be bent or dropped to fit it.
  reopen:
    - add: { owed: "{{ to_fail_again }}", passing: "{{ to_keep }}" }
    - note: [{ if: len(to_keep) > 0, text: "Reopened after its code was written: {{ list_of(to_keep, 10) }}" }]
  # Tests that are gone are forgotten. One that fails must still pass.
  waive:
    - note: [{ if: len(excused) > 0, text: "Waived: {{ list_of(excused, 10) }}" }, text: "Waived: seeing a test fail"]
    - set: { passing: "{{ still_there }}", failing: "{{ still_failing }}", owed: [], red: [], test: "" }
    - text.forget
  note_lost: [text.note_lost]
  note_flaky: [note: [{ if: len(suite.flaky) > 0, text: "Flaky: {{ list_of(suite.flaky, 10) }}" }]]

let:
  known: concat(vars.passing, vars.failing)
  none_run: tests().status in ["empty", "no_runner"] and len(tests().passed) == 0
  wrote_inline: text.wrote_inline

  # The run that should be red.
  chosen:
    - { if: '(get(event.data, "test") ?? "") != ""', value: 'string(get(event.data, "test"))' }
    - { if: run.state == "red", value: '""' }
    - value: vars.test
  trial: [{ if: params.alone != "", value: "tests_with(params.alone, params.cwd)" }, value: tests(chosen)]
  failures:
    - { if: params.test != "", value: "named(trial.failed, params.test)" }
    - { if: chosen == "", value: "without(trial.failed, vars.failing)" }
    - value: trial.failed
  fails_by_id: len(failures) > 0 and trial.status in ["failed", vars.was]
  fails_by_exit_code: len(trial.failed) == 0 and trial.status == "failed" and (chosen != "" or vars.was != "failed")
  passes_already: trial.status in ["passed", "failed"] and len(trial.passed) > 0 and not unchanged
  new_one_is_broken: not unchanged and (trial.status == "broken" or calls_nothing)
  # Where nothing is compiled, a test runs until it meets a name that is not there. A stub ends that doubt.
  calls_nothing: >-
    trial.status == "failed" and params.stub_due and not vars.lacked_name and trial.tail matches missing_name
    and trial.tail not contains "'NoneType' object"
  missing_name: >-
    join(["is not (a function|a constructor|defined)", "(module|type object) '[^']+' has no attribute",
          "'[A-Z][^']*' object has no attribute", "cannot import name", "No module named", "Cannot find module",
          "undefined (local variable or )?method", "uninitialized constant", "Call to undefined"], "|")

  # The tests that have yet to fail. They are told by their text; those with computed names, by their id.
  sealed_names: labels(text.sealed)
  rewritten: "filter(text.differing, # in sealed_names or len(named(known, #)) == 0)"
  new_ids: [{ if: text.all_listed, value: "without(trial.passed, known)" }, { value: "[]" }]
  to_prove:
    - if: run.state in ["red", "stub"] and len(trial.failed) > 0
      value: uniq(concat(vars.owed, rewritten, without(new_ids, named(new_ids, labels(text.cases)))))
    - value: vars.owed
  # One that did not run, as after another's crash, is run by itself.
  never_failed: >-
    filter(to_prove, len(named(trial.failed, #)) == 0
    and (len(named(trial.passed, #)) > 0 or tests(#).status not in ["failed", "empty"]))
  more_have_failed: len(never_failed) < len(vars.owed)

  # The run that should be green.
  whole: params.ending or vars.test == ""
  result: suite.result
  still_red:
    - { if: params.test == "", value: "without(vars.red, result.passed)" }
    - value: "passes_alone ? [] : [params.test]"
  passes_alone:
    - { if: len(trial.passed) + len(trial.failed) + len(trial.skipped) == 0, value: trial.status == "passed" }
    - value: len(named(trial.passed, params.test)) > 0 and len(failures) + len(named(trial.skipped, params.test)) == 0
  unmet: uniq(concat(suite.broke, still_red))
  # A part of the suite that did not compile before may stay so.
  as_broken_as_before: result.status == vars.was and vars.was not in ["failed", "timeout"]
  only_old_failures: len(result.passed) + len(params.excused) > 0 and (suite.green or as_broken_as_before)
  only_edited: not unchanged and len(without(text.differing, sealed_names)) == 0 and pass and no_new_ids and none_lost
  # Fewer tests than before is more than a rename.
  as_many: len(result.passed) >= len(vars.passing) and len(common(result.skipped, known)) == 0 and len(known) > 0
  no_new_ids: len(without(result.passed, known)) == 0

  # Going back to mend a test.
  no_code_yet: run.state == "green" and len(authored("green")) == 0
  to_keep: [{ if: no_code_yet, value: "[]" }, { value: vars.red }]
  to_fail_again: [{ if: not no_code_yet and unchanged, value: still_red }, { value: to_keep }]
  being_mended: len(common(vars.owed, vars.red)) > 0

  # A waiver. A suite that does not compile tells nothing of which tests are there.
  broken: tests().status == "broken"
  excused:
    - { if: broken, value: "uniq(concat(vars.owed, text.edited))" }
    - value: uniq(concat(vars.owed, text.lost, text.edited))
  still_there: [{ if: broken, value: vars.passing }, { value: "concat(tests().passed, tests().failed)" }]
  still_failing: [{ if: broken, value: vars.failing }, { value: "common(vars.failing, tests().failed)" }]

  # Words for the instructions.
  stub_advice:
    text: The test calls what is not there, so none of its checks has failed. Add a stub that returns a wrong value.
  to_pass: [{ if: len(vars.red) > 0, text: "{{ list_of(vars.red, 3) }}" }, { text: the tests }]
  reminder:
    - if: len(vars.owed) > 0
      text: >-
        Never seen failing: {{ list_of(vars.owed) }}.
        Before you finish, break the code on purpose, run the tests, and restore it.
  baseline_advice:
    - { if: vars.was == "no_runner", text: "No test runner was found yet: set one up first." }
    - { if: vars.was == "timeout", text: "The suite is slow: name your test with `flowgate fire red test=NAME`." }
    - if: vars.was not in ["passed", "empty"]
      text: The suite was not green at the start; only new failures count.
