version: 1
name: tdd
description: Red, green, refactor. No source before a failing test, and no test bent to get green.
extends: guardrails

params:
  task: { default: "", description: What to build. It heads the instructions. }
  begin: { default: red, values: [red, refactor], description: With refactor the existing tests must go on passing. }
  bug: { default: false, description: A bug fix. Its failing test is committed alone and first. }
  commit: { default: true, description: Whether the work must be committed. }
  test_commit: { default: false, description: Whether other work too needs a test commit ahead of its code. }
  commit_types:
    default: [feat, fix, refactor, perf, docs, chore, test, style, ci, build, revert]
    description: The types that a subject may have. With none, any subject will do.
  checks: { default: [], names: commands, description: Commands of the config that must pass. }
  ends: { default: stop, values: [stop, commit], description: With commit it also ends once green work is committed. }
  agent: { default: executor, description: The subagent whose end is judged like a stop. }
  test_files: { type: list, default: "{{ test_files() }}", description: Globs for the tests and their fixtures. }
  inline_files:
    type: list
    description: Globs for source files that hold their own tests.
    default: '{{ concat(["src/**/*.rs"], map(files("{*,*/*}/Cargo.toml"), replace(#, "Cargo.toml", "src/**/*.rs"))) }}'
  free_files:
    description: Globs for what is neither test nor source, and may be written at any time.
    default:
      - "**/{*.md,*.rst,*.log,.gitignore,*.lock,*-lock.*,requirements*.txt}"
      - "**/{tsconfig*.json,{jest,vitest,babel}.config.*,.rspec,pytest.ini,tox.ini,setup.cfg}"
      - "**/{go.mod,go.sum,package.json,pyproject.toml,Cargo.toml,pom.xml,*.gradle,*.gradle.kts,*.csproj,Gemfile}"
      - "**/{*.{css,scss,sass,less,svg,png,jpg,jpeg,gif,webp,ico,woff2,adoc},LICENSE,Dockerfile,.editorconfig}"
      - "{.flowgate,.claude,.github,.circleci}/**"
      - "{.gitlab-ci.yml,.travis.yml,azure-pipelines.yml,Jenkinsfile}"
# A cycle is counted when its test is seen failing.
vars: { cycles: 0, refactoring: false, stubbed: false, waived: false, check_failed: false, bent: false }

events:
  red: { description: "name the failing test, so that a slow suite runs only at the end", data: { test: "" } }
  stub: { description: open the source to make a test fail, data: { test: "" } }
  refactor: { description: change no behaviour }
  redo: { description: mend a test }
  waive: { by: human, description: accept the tests as they are }

# These apply in every state, after the state's own.
on:
  hook.stop: { label: all is done, require: [all_done], do: [write_notes], to: finish }
  hook.subagent_stop: { label: all is done, if: agent_ends, require: [all_done], do: [write_notes], to: finish }
  hook.after_tool:
    - { label: a test is edited to mend a check, if: mends_check, do: [tests.accept_edits, run_checks], to: green }
    - { label: "the code is committed, with ends=commit", if: ends_at_commit, do: [write_notes], to: finish }
  waive:
    - { label: the waived tests cannot run, if: tests.none_run, do: [waive_all], to: untested }
    - { label: the waived tests run, do: [tests.waive, set: { waived: true, refactoring: false }], to: green }

initial: baseline
states:
  baseline:
    enter: [tests.take_baseline, set: { refactoring: '{{ params.begin == "refactor" }}' }]
    always: [{ label: the work is a refactoring, if: vars.refactoring, to: refactor }, to: red]

  red:
    instructions:
      all:
        - { if: params.task != "", text: "Task: {{ params.task }}\n" }
        - { if: vars.check_failed, text: "An edit that mends a failing check need only keep the tests green. Else:" }
        - - { if: tests.being_mended, text: "Mend the test, keeping its name, and see it fail again." }
          - if: params.bug and vars.cycles == 0
            text: Write a test that shows the bug, and see it fail as the report describes.
          - text: Write a test for the next piece of behaviour, and see it fail.
        - >-
          Source is refused until then; flowgate runs the tests when you turn to it. Each test you add or change must
          fail a check once, so if it calls what is not there yet, first add a stub, not the real code.
        - if: params.commit and (params.bug or params.test_commit)
          text: "Commit the failing test by itself, as `test: ...`."
        - "{{ tests.baseline_advice }}"
    stop: block
    on:
      hook.before_tool:
        - { label: source follows a failing test, if: work.writes_source and is_red, do: [count_red], to: green }
        - { label: the test needs a stub, if: needs_stub, do: [work.note_early_source, tests.run_all], to: stub }
        - { label: source is written, if: work.writes_more_source, require: [is_red] }
      hook.after_tool:
        - { label: the agent sees a new test fail, if: seen_red, do: [count_red], to: green }
        - { label: a name is missing, if: work.ran_tests and tests.calls_nothing, do: [say: "{{ tests.stub_advice }}"] }
      hook.stop: { label: a new test fails, if: not tests.unchanged, require: [is_red], do: [count_red], to: green }
      red: { label: a new test fails, require: [is_red], do: [count_red], to: green }
      stub: { label: the test needs a stub, require: [work.no_early_code], do: [begin_stub], to: stub }
      refactor: { label: the work is a refactoring, require: [may_refactor], do: [begin_refactoring], to: refactor }

  stub: # Source is open here, and the only way on is a test that runs and fails.
    enter: [set: { stubbed: true }]
    instructions: >-
      Get the test to run and fail, and implement nothing yet. Write only the test and the smallest stub that it
      needs: one that returns a wrong value. If the code is right already, break it on
      purpose, run the test, and then restore it.
    stop: block
    on:
      hook.before_tool:
        { label: source follows a failing test, if: work.writes_source and is_red, do: [count_red], to: green }
      hook.after_tool: { label: the agent sees a new test fail, if: seen_red, do: [count_red], to: green }
      hook.stop or red: { label: a new test fails, require: [is_red], do: [count_red], to: green }
      refactor: { label: the work is a refactoring, require: [may_refactor], do: [begin_refactoring], to: refactor }

  green:
    enter: [tests.seal] # tests.unchanged now means: as they were when they failed
    instructions:
      all:
        - Write the least code that makes {{ tests.to_pass }} pass, and change or break no test.
        - Then tidy up, write the next test, or stop.
        - - if: params.commit and (params.bug or params.test_commit)
            text: "Commit the failing test first, by itself, as `test: ...`, and then the code."
          - { if: params.commit, text: "Commit as `type(scope): text`; a `fix` needs a `test: ...` commit before it." }
    remind: "{{ tests.reminder }}"
    stop: block
    on:
      hook.before_tool:
        - { label: the next test is begun, if: work.writes_test, require: [may_go_on], do: [end_cycle], to: red }
        - { label: an inline test is begun, if: work.writes_inline_test and is_green, do: [end_cycle], to: refactor }
      hook.after_tool:
        - { label: the agent sees the tests pass, if: seen_green, do: [tests.record_green], to: refactor }
        - { label: another new test is seen failing, if: proves_more, do: [tests.record_proof] }
      hook.stop or hook.subagent_stop:
        { label: a check or the commit is left, if: green_but_untidy, do: [end_cycle], to: refactor, forward: true }
      redo: { label: a test is wrong, do: [reopen_tests], to: red }

  refactor:
    instructions:
      all:
        - { if: vars.refactoring and params.task != "", text: "Task: {{ params.task }}\n" }
        - - if: vars.refactoring
            text: Restructure the code without changing what it does. The tests change only to follow a rename.
          - text: The tests are green; keep them so. Tidy the code, or write the next test.
        - - { if: params.commit, text: "When all is done, commit as `type(scope): text` and stop." }
          - text: When all is done, stop.
        - { if: params.commit and not vars.refactoring, text: "A `fix` needs a `test: ...` commit before it." }
    remind: "{{ tests.reminder }}"
    stop: block
    on:
      hook.before_tool:
        label: the next test is begun
        if: work.writes_test and not vars.refactoring
        require: [may_go_on]
        do: [end_cycle]
        to: red
      hook.after_tool:
        - { label: an inline test is new, if: new_inline_test, do: [tests.run_all], to: stub }
        - { label: another new test is seen failing, if: proves_more, do: [tests.record_proof] }
      hook.stop or hook.subagent_stop:
        { label: a check fails, if: check_newly_fails, do: [end_cycle], to: refactor, forward: true }
      redo: { label: a test is wrong, do: [reopen_tests], to: red }

  untested:
    instructions:
      - { if: params.commit, text: "The person has waived the tests. Do the work, commit it, and stop." }
      - text: The person has waived the tests. Do the work, and stop.
    on:
      hook.stop or hook.subagent_stop:
        { label: the work is done, if: agent_ends, require: [tidy], do: [note_untested], to: unproven }

  finish:
    always:
      - { label: the commits can no longer be reordered, if: commits.too_late_to_order, to: unproven }
      - { label: a refactoring broke a test and then changed it, if: vars.bent, to: unproven }
      - to: done
  done: { final: pass }
  unproven: { final: partial }

actions:
  count_red:
    - work.note_early_source
    - tests.record_red
    - set: { cycles: "{{ vars.cycles + 1 }}", refactoring: false, check_failed: false }
  end_cycle: [tests.record_green, run_checks]
  run_checks: [set: { check_failed: "{{ not checks_pass }}" }]
  begin_stub: [work.note_early_source, tests.run_chosen]
  begin_refactoring: [set: { refactoring: "{{ vars.cycles == 0 }}" }]
  reopen_tests: [tests.reopen, set: { refactoring: false }]
  waive_all: [note: "Waived: the tests", set: { waived: true }]
  # Flaky tests are asked for last, so that the receipt counts the suite's second run.
  write_notes: [commits.note_disorder, tests.note_lost, commits.note_leftovers, note_refactoring, tests.note_flaky]
  note_refactoring:
    - note: [{ if: vars.refactoring, text: "Done as a refactoring, so no test was seen failing" }]
    - set: { bent: "{{ vars.refactoring and len(test_changes().masked) > 0 }}" }
  note_untested: [note: "No test could be run, so nothing proves this work", commits.note_leftovers]

guards:
  is_red: work.no_early_code and tests.fail
  is_green: tests.unchanged and tests.pass and tests.none_lost
  may_go_on: work.test_alone and is_green
  all_done: red_seen and is_green and tests.each_failed and tidy and commits.in_order
  tidy: checks_pass and commits.committed and commits.subjects_fit
  checks_pass: project_checks and checks.pass
  project_checks: "true" # for a flow that extends this one
  may_refactor: not_a_bug and work.no_early_code and tests.none_added and tests.pass
  red_seen:
    expr: vars.cycles > 0 or vars.refactoring or vars.waived
    message: No test has been seen failing. Write one that fails, and then the code that makes it pass.
  not_a_bug: { expr: not params.bug or vars.cycles > 0, message: A bug fix begins with a test that shows the bug. }

  # A bug may itself be a missing name, and so may what a stub leaves undone.
  stub_due: not params.bug and (run.state != "stub" or len(outside(authored("stub"), params.test_files)) == 0)

  # When a hook moves the run.
  needs_stub: work.writes_source and work.no_early_code and (work.writes_inline_test or tests.new_one_is_broken)
  seen_red: work.ran_tests and (tests.test == "" or run.state == "stub") and not tests.unchanged and is_red
  seen_green: (work.ran_tests or ran_commit) and not may_end_here and is_green
  proves_more: len(tests.owed) > 0 and (work.ran_tests or work.writes_source) and tests.more_have_failed
  new_inline_test: not vars.refactoring and tests.wrote_inline and not mends_check
  green_but_untidy: agent_ends and is_green and tests.each_failed and not (checks_pass and commits.committed)
  check_newly_fails: not vars.check_failed and green_but_untidy and not checks_pass
  mends_check: vars.check_failed and event.kind != "read" and tests.each_failed and tests.only_edited
  may_end_here: params.ends == "commit" and ran_commit and event.agent != params.agent # a subagent ends by itself
  ends_at_commit: may_end_here and commits.has_code and commits.committed and all_done
  agent_ends: event.name == "hook.stop" or event.agent == params.agent

use:
  work:
    module: test-before-source
    with: { tests: "{{ params.test_files }}", inline: "{{ params.inline_files }}", free: "{{ params.free_files }}",
            writes: "{{ work_writes }}" }
  tests:
    module: red-green
    with: { files: "{{ params.test_files }}", inline: "{{ params.inline_files }}", waived: "{{ vars.waived }}",
            ending: '{{ event.name matches "^hook.*stop$" or may_end_here }}', stub_due: "{{ stub_due }}",
            refactoring: "{{ vars.refactoring }}" }
  commits:
    module: test-commits
    with: { required: "{{ params.commit }}", types: "{{ params.commit_types }}", applies: "{{ vars.cycles > 0 }}",
            always: "{{ params.test_commit }}", bug: "{{ params.bug }}", stubbed: "{{ vars.stubbed }}",
            refactoring: "{{ vars.refactoring }}", tests: "{{ concat(params.test_files, params.inline_files) }}",
            not_source: "{{ concat(params.test_files, params.free_files) }}" }
  checks: { module: checks, with: { names: "{{ params.checks }}" } }
