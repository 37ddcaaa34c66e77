version: 1
name: speckit-cycle
description: One behavior of a test list, from red to done. The speckit flow runs it for each.

params:
  id: { default: U1, description: The behavior. }
  dir: { default: ., description: The feature's folder. }
  cwd: { default: ., description: Where the commands run. }
  suite: { default: pytest, description: Runs every test. }
  single: { default: 'pytest "{file}::{name}"', description: "Runs the behavior's test, perhaps among others." }
  test_glob: { type: list, default: ["tests/**"], description: The files that hold tests. }
  other_glob: { type: list, default: [], description: Those of the profile's other stacks. }
  support: { type: list, default: [], description: The files that only help them. }
  inline: { default: false, description: Tests share their files with the source. }
  excused: { type: list, default: [], description: The tests of other open behaviors. They may fail. }
  passing: { default: "", description: The key of the kept ids that passed before. }
  earlier: { type: list, default: [], description: The uncommitted files of earlier cycles that are all the agent's. }
  stays_red: { default: false, description: End at red; the units come next. }
  commit: { default: true, description: Whether the work must be committed. }
  tcr: { default: false, description: Green commits; red discards the change. }
  checks: { default: [], names: commands, description: Commands of the config that must pass at each green. }
  by_line:
    default: ["**/*.{sh,bats,php,exs,swift,c,cc,cpp,dart,scala,lua}"]
    description: Test files that test_cases() cannot read. Their assertion lines are kept instead.
  # In these two patterns a line break stands for a space.
  assertion:
    description: What makes a line of a test an assertion.
    default: >-
      (?i)^\s*(\[\[?|test|grep|diff|cmp) |(^|[;{:>])\s*(await |return |with
      )?(self\.|pytest\.)?(assert\w*[(.!]|assert\s+[^\s}]|expect[(.]|raises\(|require\.|t\.(error|fatal))
  missing_symbol:
    description: The output of a test that failed before it reached an assertion.
    default: >-
      (?m)^\W*(E\s+)?(\w+: )?((NameError|ReferenceError|ImportError|ModuleNotFoundError)\b|AttributeError:
      (module|type object) |TypeError\b.* is not a (function|constructor)|undefined method \S+ for [^n]|fixture
      \S+ not found|(Error \S+: )?Cannot find (module|package) )
vars: { is_green: false, waived: false, passing: "" } # passing is handed on to the next cycle
artifacts: ["{{ params.dir }}/tdd", "{{ params.dir }}/*.md"]

events:
  check: { description: "have the tests checked now, without stopping" }
  redo: { description: go back to mend the test }
  waive: { by: human, description: let this cycle change an older test }

on:
  waive: { do: [note: "Waived in {{ params.id }}: {{ test.to_waive }}", set: { waived: true }] }
always:
  - { label: the row is set aside, if: set_aside, to: left_open }
  - { label: tcr has a green to keep, if: tcr.unsaved, do: [tcr.save] }

initial: begin
states:
  begin:
    enter: [set: { passing: "{{ params.passing }}" }, test.remember, row.remember]
    always:
      - { label: the log already has its red, if: row.red_is_logged, do: [test.adopt, row.log_earlier_red], to: retest }
      - to: red

  retest:
    enter: [set: { is_green: "{{ still_green }}" }]
    always: [{ label: all is green, if: vars.is_green, to: passed }, to: green]

  red:
    instructions:
      all:
        - "Behavior {{ params.id }}: {{ row.text }}\n"
        - - { if: row.listed_test == "", text: "Write one test for it, and put `file::name` in the row's test cell.\n" }
          - text: "Its test is {{ row.listed_test }}; write it if it is not there.\n"
        - - if: row.characterizes
            text: "It records what the code does today, so it must pass with no change to the source.\n"
          - text: >
              It must fail on an assertion. If it cannot load for want of a symbol, add the smallest stub in source.
        - flowgate runs it when you next write source, stop, or run `flowgate fire check`.
    stop: go_on
    deny: { shell: [git commit] }
    on:
      hook.before_tool:
        - label: the test needs a stub
          if: call.writes_source and test.cannot_load
          do: [say: "The test cannot load, which is not red. Write only the stub that lets it run and fail."]
        - { label: the test passes at once, if: call.writes_source and passes_at_once, require: [may_break], to: break }
        - { label: the test fails, if: call.writes_source, require: [is_red], to: failed }
      hook.stop or check:
        - { label: the test passes at once, if: passes_at_once, require: [may_break], to: break }
        - { label: the test fails, require: [is_red], to: failed }

  failed:
    enter: [hold_test, row.record_red]
    always:
      - label: its units come first
        if: params.stays_red
        do: [say: "{{ params.id }} is red, and stays so while its units are built."]
        to: left_open
      - to: green

  green:
    instructions:
      all:
        - "{{ params.id }}: make {{ test.held }} pass with the smallest change to the source, and keep the suite green."
        - Leave the tests alone. If the step is too big, undo it, split the row in two and run `flowgate fire redo`.
        - { if: params.tcr, text: "If the tests are red when you stop or check, your change is discarded." }
    stop: block
    deny: { shell: [git commit] }
    enter: [tcr.want_saved]
    on:
      hook.before_tool:
        - { label: the agent commits, if: commits.being_made, require: [turned_green], to: passed }
        - { label: the next test is begun, if: writes_test, require: [turned_green, committed_or_tcr], to: passed }
      hook.stop or check:
        - { label: tcr finds red, if: tcr.must_discard, do: [tcr.discard] }
        - { label: all is green, require: [turned_green], to: passed }
      # What the person changed between two turns is not the cycle's to discard.
      hook.prompt: { label: tcr starts afresh at a prompt, if: tcr.has_change, to: green }
      redo: { label: the test is wrong, do: [release_test], to: red }

  break:
    instructions: >-
      {{ test.held }} passes, and has never been seen to fail. Break the source on purpose, so that {{ params.id }} is
      wrong but the code still loads. flowgate runs the test after each edit.
    stop: block
    deny: { write: ["{{ closed_tests }}"], shell: [git commit] }
    enter: [hold_test]
    on:
      hook.after_tool:
        label: the test notices
        if: len(event.writes) > 0 and work.test_unchanged and notices_break
        to: restore
      hook.stop or check: { label: the test notices, require: [break_caught], to: restore }
      redo: { label: the test is wrong, require: [work.restored], do: [release_test], to: red }

  restore:
    instructions: The test noticed. Now put the source back exactly as it was before the break.
    stop: block
    deny: { write: ["{{ closed_tests }}"], shell: [git commit] }
    enter: [row.log_break]
    on:
      hook.after_tool: { label: the source is back, if: work.just_restored, to: retest }
      hook.stop or check:
        { label: the source is back, require: [work.restored], do: [work.note_unrestored], to: retest }

  passed:
    enter: [row.record_green]
    always: { to: refactor }

  refactor:
    instructions:
      all:
        - >-
          {{ params.id }} is green. Tidy the source that it added, in small moves that keep the suite green; nothing
          needed is a fine answer.
        - if: params.commit and not params.tcr
          text: Commit test and code together, and any change of structure separately.
        - Then stop, or run `flowgate fire check`, for the next behavior.
    stop: block
    enter: [tcr.want_saved]
    always: { label: the next test is begun, if: next_test_begun, to: done }
    on:
      hook.before_tool:
        - { label: the agent commits, if: commits.being_made, require: [still_green] }
        - { label: the next test is begun, if: next_test_begun, require: [still_green], to: done }
        # Or the next behavior would be built in this cycle, with no red. Mending a test stays possible.
        - { label: a test is written before the commit, if: writes_test and all_pass, require: [work.committed] }
      hook.stop or check:
        - { label: tcr finds red, if: tcr.must_discard, do: [tcr.discard] }
        - { label: tcr keeps a green change, if: tcr.has_change, require: [still_green], to: refactor }
        - { label: all is green and committed, require: [still_green, work.committed], to: done }
      hook.prompt: { label: tcr starts afresh at a prompt, if: tcr.has_change, to: refactor }

  done:
    enter: [set: { passing: "{{ keep(test.suite_passed) }}" }, commits.note_leftovers, row.record_done]
    final: pass
  left_open: { final: partial }

invariants:
  - { reach: done, only_via: passed }

actions:
  hold_test: [test.hold, work.remember_source]
  release_test: [test.release, row.reopen]

guards:
  is_red: row.readable and test.is_written and test.others_kept and may_be_red and test.loads and fails
  passes_at_once: test.is_written and tests.passes_alone
  may_break: row.readable and test.others_kept and work.code_untouched
  break_caught: work.test_unchanged and test.none_weakened and notices_break
  all_pass: test.none_weakened and passes and tests.pass and test.none_lost
  still_green: row.readable and all_pass and checks.pass
  turned_green: row.readable and tests.unchanged and still_green
  may_be_red: { expr: not row.characterizes, message: A characterization test must pass on the code as it is. Mend it. }
  fails: { expr: tests.fail, message: "{{ test.name }} did not run and fail under `{{ test.line }}`." }
  passes:
    expr: tests.passes_alone
    message: "{{ test.name }} does not pass yet. If the test itself is wrong, run `flowgate fire redo`."
  notices_break:
    expr: len(authored("break")) > 0 and test.loads and tests.fail
    message: >-
      {{ test.name }} has not been seen to fail. Change the source so that the behavior is wrong but the code still
      loads. If the test cannot notice, undo that and run `flowgate fire redo`.
  committed_or_tcr: { expr: params.tcr or work.committed, message: "{{ work.commit_order }}" }
  next_test_begun:
    expr: event.name == "hook.before_tool" and writes_test and work.committed
    message: Writing the next behavior's test also ends this cycle.
  set_aside:
    expr: row.may_have_changed and row.readable and (row.given_up or moved_to_other_stack) and test.none_weakened
    message: "If {{ params.id }} cannot be done, set its row to `BLOCKED: why`."

let:
  test_files: concat(params.test_glob, params.other_glob, params.support)
  closed_tests: [{ if: params.inline, value: "[]" }, { value: test_files }]
  writes_test: len(event.writes) > 0 and len(within(event.writes, closed_tests)) > 0
  moved_to_other_stack: len(outside(within(row.new_test_file, params.other_glob), params.test_glob)) > 0
  commit_type:
    - { if: len(authored("passed")) > 0, text: refactor }
    - { if: row.characterizes, text: test }
    - text: feat

use:
  commits: { module: commit-rules, with: { required: "{{ params.commit }}" } }
  checks: { module: checks, with: { names: "{{ params.checks }}" } }
  call:
    module: test-before-source
    with: { tests: "{{ test_files }}", writes: "{{ event.writes }}",
            free: ["{{ params.dir }}/tdd", "{{ params.dir }}/*.md", .flowgate, .specify] }
  tests:
    module: red-green
    with: { test: "{{ test.name }}", alone: "{{ test.line }}", suite: "{{ params.suite }}", cwd: "{{ params.cwd }}",
            excused: "{{ params.excused }}", files: "{{ closed_tests }}" }
  row:
    module: cycle-record
    with: { id: "{{ params.id }}", dir: "{{ params.dir }}", test: "{{ test.name }}", line: "{{ test.line }}",
            output: "{{ test.output }}", suite: "{{ test.suite_summary }}", early_source: "{{ work.before_test }}",
            source: "{{ work.source }}", commits: "{{ work.commit_ids }}", waived: "{{ vars.waived }}" }
  test:
    module: cycle-test
    with: { id: "{{ params.id }}", list: "{{ row.list_path }}", listed: "{{ row.listed_test }}",
            characterizes: "{{ row.characterizes }}", cwd: "{{ params.cwd }}", suite: "{{ params.suite }}",
            single: "{{ params.single }}", files: "{{ params.test_glob }}", other_files: "{{ params.other_glob }}",
            by_line: "{{ params.by_line }}", assertion: "{{ params.assertion }}", excused: "{{ params.excused }}",
            passed_before: "{{ kept(vars.passing) }}", missing_symbol: "{{ params.missing_symbol }}",
            put_back: "{{ work.put_back }}", waived: "{{ vars.waived }}" }
  work:
    module: cycle-work
    with: { id: "{{ params.id }}", tests: "{{ test_files }}", test_file: "{{ test.paths }}", tcr: "{{ params.tcr }}",
            inline: "{{ params.inline }}", characterizes: "{{ row.characterizes }}", commit: "{{ params.commit }}",
            earlier: "{{ params.earlier }}", waived: "{{ vars.waived }}" }
  tcr:
    module: test-commit-revert
    with: { enabled: "{{ params.tcr }}", red: "{{ test.suite_fails and not tests.pass }}",
            subject: "{{ commit_type }}: {{ row.text }} ({{ params.id }})", own_commits: "{{ work.commit_ids }}",
            files: '{{ run.state == "refactor" ? work.free_to_commit : [] }}' }
