version: 1
name: tdd
description: Red, green, refactor. No source before a failing test, and no test bent to get green.
extends: guardrails

params:
  task: { default: "", description: What to build. It heads the instructions. }
  begin: { default: red, values: [red, refactor], description: With refactor the existing tests must pass unchanged. }
  bug: { default: false, description: A bug fix. Its failing test is committed alone and first. }
  commit: { default: true, description: Whether the work must be committed. }
  test_commit: { default: false, description: Whether other work too needs a test commit ahead of its code. }
  commit_types:
    default: [feat, fix, refactor, perf, docs, chore, test, style, ci, build, revert]
    description: The types that a subject may have. With none, any subject will do.
  ends: { default: stop, values: [stop, commit], description: With commit it also ends once the green work is committed. }
  agent: { default: executor, description: The subagent whose end is judged like a stop. }
  test_files: { type: list, default: "{{ test_files() }}", description: Globs for the tests and their fixtures. }
  inline_files:
    type: list
    description: Globs for source files that hold their own tests.
    default: '{{ concat(["Cargo.toml"], files("*/Cargo.toml", "*/*/Cargo.toml")) | map(replace(#, "Cargo.toml", "src/**/*.rs")) }}'
  free_files:
    description: Globs for what is neither test nor source, and may be written at any time.
    default:
      - "**/{*.md,*.rst,*.log,.gitignore,*.lock,*-lock.*,requirements*.txt,{jest,vitest,babel}.config.*,tsconfig*.json,.rspec}"
      - "**/{go.mod,go.sum,package.json,pyproject.toml,pytest.ini,tox.ini,setup.cfg,Cargo.toml,pom.xml,*.gradle,*.gradle.kts,*.csproj,Gemfile}"
      - "{.flowgate,.claude}/**"

events:
  red: { description: "name the failing test, so that a slow suite runs only at the end", data: { test: "" } }
  stub: { description: open the source to make a test fail, data: { test: "" } }
  refactor: { description: change no behaviour and no test }
  redo: { description: mend a test }
  waive: { by: human, description: accept the tests as they are }

on:
  hook.stop: { require: [all_done], to: finish }
  hook.subagent_stop: { if: agent_ends, require: [all_done], to: finish }
  hook.after_tool: { if: ends_at_commit, to: finish }
  waive:
    - { if: no_tests, do: [note: "Waived: the tests", set: { waived: true }], to: untested }
    # Tests that are gone are forgotten. One that fails must still pass.
    - do:
        - note: 'Waived: {{ len(excused) > 0 ? join(take(excused, 10), ", ") : "seeing a test fail" }}'
        - set:
            passing: '{{ tests().status == "broken" ? vars.passing : keep(tests().passed, tests().failed) }}'
            failing: '{{ tests().status == "broken" ? vars.failing : keep(without(kept(vars.failing), without(kept(vars.failing), tests().failed))) }}'
            unlisted: ""
            owed: []
            red: []
            test: ""
            waived: true
            refactoring: false
      to: green

initial: baseline
states:
  baseline:
    enter:
      - set:
          was: "{{ tests().status }}"
          passing: "{{ keep(tests().passed) }}"
          failing: "{{ keep(tests().failed) }}"
          files: '{{ keep(work(within(files("**"), params.test_files))) }}'
          refactoring: '{{ params.begin == "refactor" }}'
      - &seal { set: { sealed: "{{ keep(cases) }}", inline: "{{ keep(inline_now) }}" } }
      - set: { unlisted: '{{ vars.was in ["broken", "timeout"] or vars.passing + vars.failing == "" ? vars.sealed : "" }}' }
    always:
      - { if: vars.refactoring, to: refactor }
      - to: red

  red:
    instructions: >-
      {{ params.task == "" ? "" : "Task: " + params.task + "\n" }}{{ any(vars.owed, # in vars.red)
      ? "Mend the test, keeping its name, and see it fail again."
      : params.bug and vars.cycles == 0 ? "Write a test that shows the bug, and see it fail as the report describes."
      : "Write a test for the next piece of behaviour, and see it fail." }}
      Source is refused until then; flowgate runs the tests when you turn to it. A test that does not compile is not red:
      first give it a stub that fails, not the real code. Each test that you add or change must fail once.{{
      params.commit ? " Commit the failing test by itself, as `test: ...`." : "" }}
      {{ vars.was in ["passed", "empty"] ? "" : vars.was == "no_runner" ? "No test runner was found yet: set one up first."
      : vars.was == "timeout" ? "The suite is slow: name your test with `flowgate fire red test=NAME`."
      : "The suite was not green at the start; only new failures count." }}
    stop: block
    on:
      hook.before_tool:
        - if: writes_source and is_red
          do: &seen_failing
            - &note_early { note: "{{ early_note }}" }
            - set:
                cycles: "{{ vars.cycles + 1 }}"
                red: "{{ failures }}"
                owed: "{{ never_failed }}"
                failing: "{{ keep(without(kept(vars.failing), failures)) }}"
                test: "{{ chosen }}"
                refactoring: false
          to: green
        - { if: needs_stub, do: [*note_early, set: { test: "" }], to: stub }
        - { if: writes_source and len(new_source) > 0, require: [is_red] }
      hook.after_tool: { if: seen_red, do: *seen_failing, to: green }
      hook.stop: { if: not tests_unchanged, require: [is_red], do: *seen_failing, to: green }
      red: { require: [is_red], do: *seen_failing, to: green }
      stub: { require: [source_untouched], do: [*note_early, set: { test: "{{ chosen }}" }], to: stub }
      refactor: &refactor
        require: [not_a_bug, source_untouched, tests_unchanged, tests_pass]
        do: [set: { refactoring: "{{ vars.cycles == 0 }}" }]
        to: refactor

  # Source is open here, and the only way on is a test that runs and fails.
  stub:
    enter: [set: { stubbed: true }]
    instructions: >-
      Get the test to run and fail, and implement nothing yet. Write only the test and the smallest stub that it
      needs: one that returns a wrong value or raises "not implemented". If the code is right already, break it on
      purpose, run the test, and then restore it.
    stop: block
    on:
      hook.before_tool: { if: writes_source and is_red, do: *seen_failing, to: green }
      hook.after_tool: { if: seen_red, do: *seen_failing, to: green }
      hook.stop: { require: [is_red], do: *seen_failing, to: green }
      red: { require: [is_red], do: *seen_failing, to: green }
      refactor: *refactor

  green:
    enter: [*seal]
    instructions: >-
      Write the least code that makes {{ len(vars.red) > 0 ? join(take(vars.red, 3), ", ") : "the tests" }} pass, and break no other test.
      Leave the tests as they are. Once they pass, tidy up, write the next test, or stop.
      {{ not params.commit ? "" : params.bug or params.test_commit ? "Commit the failing test first, by itself, as `test: ...`, and then the code."
      : "Commit as `type(scope): text`; a `fix` needs a `test: ...` commit before it." }}
    remind: &owed >-
      {{ len(vars.owed) == 0 ? "" : "Never seen failing: " + join(take(vars.owed, 5), ", ") + ". Before you finish, break the code on purpose, run the tests, and restore it." }}
    stop: block
    on:
      hook.before_tool:
        - if: writes_test
          require: [test_alone, is_green]
          do:
            - &seen_passing
              set:
                passing: "{{ keep(kept(vars.passing), without(result.passed, named(result.passed, vars.owed))) }}"
                failing: "{{ keep(without(kept(vars.failing), result.passed)) }}"
                was: "{{ whole ? result.status : vars.was }}"
          to: red
        - { if: writes_inline_test and is_green, do: [*seen_passing], to: refactor }
      hook.after_tool:
        - { if: seen_green, do: [*seen_passing], to: refactor }
        - &proof
          if: len(vars.owed) > 0 and proves_more
          do: [say: "Seen failing: {{ join(without(vars.owed, never_failed), ', ') }}.", set: { owed: "{{ never_failed }}" }]
      hook.stop: { if: green_but_uncommitted, do: [*seen_passing, say: "{{ commit_order }}"], to: refactor }
      redo: &redo
        do:
          # Once there is code, a red test may not be bent or dropped to fit it.
          - set:
              owed: "{{ uniq(concat(vars.owed, untried ? [] : tests_unchanged ? without(vars.red, result.passed) : vars.red)) }}"
              passing: "{{ keep(kept(vars.passing), untried ? [] : vars.red) }}"
              refactoring: false
        to: red

  refactor:
    instructions: >-
      {{ vars.refactoring ? (params.task == "" ? "" : "Task: " + params.task + "\n") + "Restructure the code without changing what it does. The tests must pass as they are."
      : "The tests are green. Tidy the code if it needs it, and keep them green. For more behaviour, write the next test." }}
      When all is done, {{ params.commit ? "commit as `type(scope): text` and " : "" }}stop.
    remind: *owed
    stop: block
    on:
      hook.before_tool: { if: writes_test, require: [not_refactoring, test_alone, is_green], do: [*seen_passing], to: red }
      hook.after_tool:
        - { if: wrote_inline_test, do: [set: { test: "" }], to: stub }
        - *proof
      redo: *redo

  untested:
    instructions: 'The person has waived the tests. Do the work, {{ params.commit ? "commit it, " : "" }}and stop.'
    on:
      hook.stop:
        require: &tidy [committed, subjects_fit]
        do: &unproven
          - note: No test could be run, so nothing proves this work
          - &note_files { note: "{{ files_left }}" }
          - &note_subjects { note: "{{ subjects_left }}" }
        to: unproven
      hook.subagent_stop: { if: agent_ends, require: *tidy, do: *unproven, to: unproven }

  finish: # notes what the agent may not be told to put right
    enter:
      - note: "{{ order_lost }}"
      - note: "{{ tests_left }}"
      - *note_files
      - *note_subjects
      # This is asked last, so that the receipt counts the suite's second run.
      - note: '{{ len(flaky) > 0 ? "Flaky: " + join(take(flaky, 10), ", ") : "" }}'
    always:
      - { if: order_lost != "", to: unproven }
      - to: done
  unproven: { final: partial }

# The states above are the process. The rest says how its evidence is judged.
guards:
  # What each colour means.
  is_red: source_untouched and test_fails
  is_green: tests_unchanged and tests_pass and none_lost
  project_checks: "true" # for a flow that extends this one to replace
  all_done: red_seen and is_green and each_failed and project_checks and committed and subjects_fit and only_refactored and test_committed_first

  # When a hook moves the run.
  needs_stub:
    expr: writes_source and source_untouched and (writes_inline_test or not tests_unchanged and trial.status == "broken")
    message: It takes a write of source for a test that does not compile, or of an inline test.
  seen_red:
    expr: ran_tests and (vars.test == "" or run.state == "stub") and not tests_unchanged and is_red
    message: It takes a test run by the agent in which a new test fails.
  seen_green:
    expr: (ran_tests or ran_commit) and not ending and is_green
    message: It takes a test run or a commit by the agent, with the tests green.
  wrote_inline_test: len(within(event.writes, params.inline_files)) > 0 and not_refactoring and len(edited_inline) > 0
  proves_more: (ran_tests or writes_source) and len(never_failed) < len(vars.owed)
  green_but_uncommitted: is_green and each_failed and not committed
  ends_at_commit: params.ends == "commit" and ran_commit and code_commit < len(own_commits) and committed and all_done
  untried: run.state == "green" and len(authored("green")) == 0
  no_tests: tests().status in ["empty", "no_runner"] and len(tests().passed) == 0
  agent_ends: event.agent == params.agent

  # The rules, each with its way out.
  source_untouched:
    expr: run.state == "stub" or len(early_source) == 0
    message: >-
      Source changed before a test was seen failing: {{ join(take(early_source, 5), ", ") }}.
      Edit it back to what it was, see the test fail, and then change it.
  test_fails:
    # A command that gives no ids is judged by its exit code alone.
    expr: >-
      len(trial.failed) > 0 ? len(failures) > 0 and trial.status in ["failed", vars.was]
      : trial.status == "failed" and (chosen != "" or vars.was != "failed")
    message: >-
      {{ trial.status == "broken" ? "A test that does not compile or load is not red: mend it, or "
        + (tests_unchanged and run.state == "red" ? "run `flowgate fire stub` and " : "") + "add the smallest stub that lets it run and fail."
      : trial.status in ["passed", "failed"] and len(trial.passed) > 0 and not tests_unchanged ? "The test passes already, so it proves nothing yet. Test what is missing, or "
        + (run.state == "stub" ? "" : "run `flowgate fire stub` and ") + "break the code on purpose to see it fail."
      : trial.status == "timeout" ? "The suite is too slow: run `flowgate fire red test=NAME`."
      : trial.status == "failed" ? "Only tests that failed before are failing. Write a new one, or adopt one with `flowgate fire red test=NAME`."
      : trial.status == "no_runner" ? "No test can run yet. Write one, and set up its runner."
      : "No test is failing. Write one that fails before you change the source." }}
  each_failed:
    expr: len(vars.owed) == 0
    message: >-
      These tests are new or changed, and were never seen failing: {{ join(take(vars.owed, 5), ", ") }}.
      Break the code on purpose, run the tests, and restore it. Mend a test that cannot fail.
      Only the person can excuse one, by replying "waive".
  red_seen:
    expr: vars.cycles > 0 or vars.refactoring or vars.waived
    message: No test has been seen failing. Write one that fails, and then the code that makes it pass.
  tests_unchanged:
    expr: len(edited_files) + len(edited_inline) == 0
    message: >-
      Tests changed and were not seen failing since: {{ join(take(concat(edited_files, edited_inline), 5), ", ") }}.
      {{ len(own_edits) > 0 ? "Take back your own edits to " + join(take(own_edits, 5), ", ") + ", or" : "To go on," }}
      {{ run.state in ["green", "refactor"] ? "run `flowgate fire redo`" : "see one fail" }}.
  tests_pass:
    expr: >-
      len(unmet) == 0 and (result.status == "passed"
      or len(result.passed) > 0 and (result.status == "failed" ? len(result.failed) > 0 : result.status == vars.was and vars.was != "timeout"))
    message: >-
      The tests are not green ({{ result.status }}){{ len(unmet) > 0 ? ". These must pass: " + join(take(unmet, 5), ", ") : "" }}.
      {{ result.status == "timeout" ? "If nothing hangs, the person can raise the `timeout` of commands.test." : "Mend the source." }}
      {{ run.state in ["green", "refactor"] ? "If a test itself is wrong, run `flowgate fire redo`." : "" }}
  none_lost:
    expr: len(lost) == 0
    message: >-
      Tests that ran before are now skipped or gone: {{ join(take(lost, 5), ", ") }}.
      Bring them back (`flowgate fire redo` opens the tests). Only the person can drop one, by replying "waive".
  test_alone:
    expr: not writes_source
    message: Change the test by itself, and see it fail before you change the source.
  not_refactoring:
    expr: not vars.refactoring
    message: A refactoring leaves the tests as they are. To change behaviour, run `flowgate fire redo`.
  not_a_bug:
    expr: not params.bug or vars.cycles > 0
    message: A bug fix begins with a test that shows the bug.
  committed:
    expr: not params.commit or len(loose) == 0
    message: "{{ commit_order }}"
  subjects_fit:
    expr: not params.commit or len(to_reword) == 0
    message: >-
      Reword "{{ to_reword[0].subject }}" as `type(scope): text`. The scope is optional, and the type is one of
      {{ join(params.commit_types, ", ") }}.
  only_refactored:
    expr: not vars.refactoring or none(rewritable, .type in ["feat", "fix"])
    message: A feat or fix commit needs a test that failed first. Run `flowgate fire redo`, or reword the commit.
  test_committed_first:
    expr: test_is_first or not can_split
    message: >-
      {{ is_fix ? "A bug fix" : "This work" }} takes two commits: `test: ...` with the failing test alone, then the code.
      Split yours with `git reset --soft {{ rewritable[0].sha[:7] }}~ && git reset`, and commit again.

vars:
  cycles: 0 # how often a test was seen failing
  red: [] # the ids that failed the last time
  test: "" # the name given to `red`: until the end, only that test is run
  owed: [] # new or changed tests that have yet to be seen failing
  refactoring: false
  stubbed: false
  waived: false
  was: "" # the suite's status before this cycle
  # Long lists, held as keys for kept().
  passing: ""
  failing: ""
  files: "" # the files of tests at the start
  sealed: "" # the tests as written when green was last entered
  inline: "" # those of them that are in source files
  unlisted: "" # the tests at the start, if the runner could not list them

let:
  # What a tool call is about to do.
  source_writes: outside(work_writes, params.test_files, params.free_files)
  writes_source: len(event.writes) > 0 and len(source_writes) > 0
  # Putting back a file that changed when it should not have is always allowed.
  new_source: 'filter(source_writes, len(within(red_source, #)) == 0)'
  writes_test: len(within(event.writes, params.test_files)) > 0 and len(sealed_writes) > 0
  sealed_writes: without(within(work_writes, params.test_files), authored("green"))
  writes_inline_test: >-
    len(within(event.writes, params.inline_files)) > 0 and event.text + event.command matches "#\\[[\\w:]*test\\b"
  ran_tests: >-
    (event.command contains "est" or event.command contains "rspec") and
    event.command matches "\\b(go|cargo|npm|pnpm|yarn|bun|deno|node|make|mvnw?|gradlew?|dotnet|mix) [^|;&]*\\btest\\b|(^|[;&/]|-m|npx|run|exec) *(pytest|unittest|vitest|jest|rspec)( |$)"

  # What the agent has changed. The tests are sealed whenever green is entered.
  own: authorship()
  others_tests: within(without(changed(), own.files), params.test_files, params.inline_files)
  in_red: authorship("red")
  red_source: outside(in_red.files, params.test_files, params.free_files)
  # Only a file that is surely and wholly the agent's is ordered back.
  early_source: without(red_source, in_red.unsure, in_red.shared)
  early_note: >-
    run.state == "red" and len(red_source) > 0
    ? "Source changed during the agent's commands, before a test was seen failing: " + join(take(red_source, 10), ", ") : ""
  edited_files: within(authored("green"), params.test_files)
  own_edits: 'within(authorship("green").named, params.test_files, len(edited_inline) > 0 ? params.inline_files : [])'
  inline_now: test_cases(params.inline_files)
  others_inline: within(without(changed("green"), authored("green")), params.inline_files)
  edited_inline: >-
    labels(without(inline_now, kept(vars.inline), test_cases(others_inline)), len(others_inline) > 0 ? [] : without(kept(vars.inline), inline_now))
  cases: test_cases(kept(vars.files), within(changed(), params.test_files), params.inline_files)
  known: concat(kept(vars.passing), kept(vars.failing))

  # The run that should be red.
  chosen: '(event.data.test ?? "") != "" ? string(event.data.test) : run.state == "red" ? "" : vars.test'
  trial: tests(chosen)
  failures: 'chosen == "" ? without(trial.failed, kept(vars.failing)) : trial.failed'
  # New and changed tests are told by their text; those with computed names, by their id.
  older: labels(kept(vars.sealed))
  rewritten: 'labels(without(cases, kept(vars.sealed), test_cases(others_tests))) | filter(# in older or len(named(known, #)) == 0)'
  new_ids: 'vars.unlisted == "" ? without(trial.passed, known) : []'
  touched: concat(rewritten, without(new_ids, named(new_ids, labels(cases))))
  # One that did not run, as after another's crash, is run by itself.
  never_failed: >-
    uniq(concat(vars.owed, run.state in ["red", "stub"] and len(trial.failed) > 0 ? touched : [])) | filter(
    len(named(trial.failed, #)) == 0 and (len(named(trial.passed, #)) > 0 or tests(#).status not in ["failed", "empty"]))

  # The run that should be green: the named test within a cycle, the whole suite at its ends.
  ending: event.name in ["hook.stop", "hook.subagent_stop"] or params.ends == "commit" and ran_commit
  whole: ending or vars.test == ""
  result: 'tests(whole ? "" : vars.test)'
  new_failures: without(result.failed, kept(vars.failing))
  # Older tests get a second chance once the new ones pass.
  flaky: >-
    whole and len(new_failures) > 0 and len(without(vars.red, result.passed)) == 0 ? without(test_changes().flaky, test_changes().broke) : []
  unmet: concat(without(new_failures, flaky), without(vars.red, result.passed)) | uniq()
  missing: 'whole ? concat(without(known, result.passed, result.failed), vars.unlisted == "" ? [] : lost_text, lost_files) : []'
  # Where others have changed tests too, the agent answers for those that went from its own files.
  lost: 'len(missing) == 0 or len(others_tests) == 0 ? missing : uniq(concat(named(missing, dropped), lost_files))'
  dropped: concat(test_changes().removed, test_changes().skipped) | filter(# contains " (") | map(split(#, " (")[0])
  tests_left: 'len(missing) > 0 ? "Skipped or gone since others changed the tests: " + join(take(missing, 10), ", ") : ""'
  excused: 'uniq(concat(vars.owed, tests().status == "broken" ? [] : lost, edited_files, edited_inline))'
  # Tests that the runner did not list are missed by their text, or by their file.
  lost_text: let altered = labels(without(kept(vars.unlisted), cases)); concat(without(altered, labels(cases)), named(result.skipped, altered))
  lost_files: 'len(result.passed) > 0 or vars.waived ? [] : filter(within(own.files, params.test_files), not exists(#))'

  # The files to commit.
  loose: 'own.uncommitted'
  mixed: 'filter(loose, # in own.shared)'
  commit_order: >-
    "Commit your work: " + join(take(loose, 5), ", ") + "."
    + (len(mixed) > 0 ? " Stage only your own lines of " + join(take(mixed, 5), ", ") + "; the rest are not yours." : "")
  files_left: >-
    params.commit and len(own.unsure_uncommitted) > 0
    ? "Changed during the agent's commands, and not committed: " + join(take(own.unsure_uncommitted, 10), ", ") : ""

  # The agent's commits. They can be rewritten only while they are the last on the branch, and no one else has them.
  own_commits: filter(commits(), .own and not .merge)
  rewritable: 'commits()[(findLastIndex(commits(), not .own or .merge or .pushed) ?? -1) + 1:]'
  misnamed: 'params.commit and len(params.commit_types) > 0 ? filter(own_commits, .type not in params.commit_types and .subject not startsWith "Merge ") : []'
  to_reword: filter(misnamed, .sha in map(rewritable, .sha))
  subjects_left: 'len(misnamed) > 0 ? "Not of the form `type(scope): text`, and too late to reword: " + join(map(misnamed, .subject), "; ") : ""'
  is_fix: params.bug or any(own_commits, .type == "fix")
  code_commit: >-
    findIndex(own_commits, .type == "fix")
    ?? findIndex(own_commits, .type != "test" and len(outside(work(.files), params.test_files, params.free_files)) > 0) ?? len(own_commits)
  test_commits: >-
    own_commits[:code_commit] | filter(.type == "test" and len(within(.files, params.test_files, params.inline_files)) > 0)
  test_is_first: >-
    not params.commit or len(own_commits) == 0 or vars.cycles == 0 or not (is_fix or params.test_commit)
    or len(test_commits) > 0 and (not is_fix or code_commit < len(own_commits)
    and (vars.stubbed or any(test_commits, len(outside(work(.files), params.test_files, params.free_files)) == 0)))
  can_split: len(rewritable) > 0 and code_commit >= len(own_commits) - len(rewritable)
  order_lost: >-
    not test_is_first ? "The failing test was not committed ahead of the code, and it is too late to split the commits"
    : vars.refactoring and any(own_commits, .type in ["feat", "fix"]) ? "A feat or fix was committed with no test seen failing" : ""
