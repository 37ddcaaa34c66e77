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
  earlier: { type: list, default: [], description: "The agent's uncommitted files from earlier cycles, with no one else's lines." }
  stays_red: { default: false, description: End at red; the units come next. }
  commit: true
  tcr: { default: false, description: Green commits; red discards the change. }
  missing_symbol:
    default: '(?m)^\W*(E\s+)?(\w+: )?((NameError|ReferenceError|ImportError|ModuleNotFoundError)\b|AttributeError: (module|type object) |TypeError\b.* is not a (function|constructor)|undefined method \S+ for [^n]|fixture \S+ not found)'
    description: The output of a test that failed before it reached an assertion.
  by_line:
    type: list
    default: ["**/*.{sh,bats,php,exs,swift,c,cc,cpp,dart,scala,lua}"]
    description: Test files that test_cases() cannot read. Their assertion lines are kept instead.
  assertion:
    default: '(?i)(^|[;{:>])\s*(await |return |with )?(self\.|pytest\.)?(assert\w*[(.!]|assert\s+[^\s}]|expect[(.]|raises\(|require\.|t\.(error|fatal))|^\s*(\[\[?|test|grep|diff|cmp) '
    description: What makes a line of a test an assertion.
vars:
  test: "" # fixed once seen, so that another cannot stand in for it
  is_green: false
  early: { type: list, default: [] } # the source that was written before the test was seen
  planned_file: "" # the row's test file when the cycle began
  older: "" # the kept test cases from before the cycle
  own: "" # and from when its test was seen
  homes: "" # the kept `file::name` of each, to tell whose change it was
  withdrawn: { type: list, default: [] } # the older tests that others changed or removed before the test was seen
  waived: false
  unsaved: false # tcr has yet to note what to return to
  passing: "" # for the next cycle
artifacts: ["{{ params.dir }}/tdd", "{{ params.dir }}/*.md"]

let:
  list_path: project_path(params.dir + "/tdd/test-list.md")
  log_path: project_path(params.dir + "/tdd/cycle-log.md")
  list: behaviors(list_path)
  row: 'find(list.items, .id == params.id) ?? {id: params.id, text: "", kind: "", state: "", test: "", test_file: ""}'
  pins: row.kind == "characterization"
  log: doc(log_path)
  heading: '"\n## Cycle " + string(count(log.headings, # matches "^Cycle [0-9]") + 1) + ": " + row.id + " " + row.text + "\n\n"'
  red_is_logged: >-
    row.state in ["RED", "GREEN"] and row.test != "" and any(log.headings, # contains ": " + row.id + " " and
      log.sections[#] contains "`" + row.test + "`" and log.sections[#] contains "- red: `")

  test_files: concat(params.test_glob, params.other_glob, params.support)
  # With an empty cell, the behavior's test is the one that has begun to fail.
  prefix: 'params.cwd == "." ? "" : params.cwd + "/"'
  new_tests: within(changed(), params.test_glob)
  newly_red: >-
    uniq(map(without(unexcused, kept(params.passing)), split(# contains "::" ? split(#, "::", 2)[1] : last(split(replace(#, "#", "."), ".")), "[")[0]))
  found: >-
    len(new_tests) == 0 or len(newly_red) != 1 ? "" : trimPrefix(
      find(new_tests, doc(#).text contains last(split(replace(newly_red[0], "::", " "), " "))) ?? new_tests[0], prefix) + "::" + newly_red[0]
  test: 'vars.test != "" ? vars.test : row.test != "" ? row.test : found'
  file: 'let f = split(test, "::")[0]; exists(prefix + f) ? f : trimPrefix(f, prefix)'
  # Where {name} is read as a pattern, a title such as "adds (1)" selects nothing; the suite then tells.
  line: >-
    let single = fill(params.single, {file: file, files: [file], name: last(split(test, "::", 2))});
    tests_with(single, params.cwd).status == "empty" and len(named(concat(suite.passed, suite.failed), test)) > 0 ? params.suite : single
  alone: tests_with(line, params.cwd)
  has_ids: len(alone.passed) + len(alone.failed) + len(alone.skipped) > 0
  unloaded: alone.status == "broken" or alone.status == "failed" and alone.tail matches params.missing_symbol
  early: 'len(vars.early) == 0 ? "none" : join(vars.early, ", ")'
  output: '"  ~~~~\n  " + join(split(trim(alone.tail), "\n"), "\n  ") + "\n  ~~~~"'
  suite: tests_with(params.suite, params.cwd)
  unexcused: without(suite.failed, named(suite.failed, params.excused))
  lost: 'let gone = without(kept(params.passing), suite.passed); without(gone, named(gone, concat(params.excused, withdrawn)))'

  sealed_files: work(files(params.test_glob, params.other_glob))
  cases: >-
    concat(test_cases(sealed_files), flatten(map(within(sealed_files, params.by_line), let path = #;
      [path + "@", map(filter(split(doc(path).text, "\n"), # matches params.assertion), path + "@" + digest(replace(trim(#), " ", "")))])))
  altered: labels(without(concat(kept(vars.older), kept(vars.own)), cases))
  homes: 'flatten(map(sealed_files, let path = #; map(labels(test_cases(path)), path + "::" + #)))'
  weakened: 'filter(altered, let label = #; any(own.files, # == label or (# + "::" + label) in kept(vars.homes)))'
  withdrawn: uniq(concat(vars.withdrawn, without(altered, weakened)))
  # The behavior's own test may be an older one that gains a case, as a table does, or that has never passed.
  others_weakened: >-
    filter(weakened, len(named([test], #)) == 0 or
      len(without(named(concat(alone.passed, alone.failed), test), kept(params.passing))) == 0)

  # Whose work it is. A file that is unsure or shared is not flowgate's to commit or discard.
  own: authorship()
  own_commits: filter(commits(), .own or params.tcr and .subject endsWith " (" + row.id + ")")
  early_source: outside(own.files, test_files)
  touched_tests: within(authored(run.state), test_files)
  put_back: >-
    len(within(concat(own.unsure, own.shared), test_files)) == 0 ? "Put that back."
      : "That may be the person's doing: take back only what you edited yourself."
  to_commit: >-
    let f = split(vars.test, "::")[0];
    uniq(concat(own.uncommitted, within(without(git().uncommitted, changed()), params.earlier) | within(f, prefix + f)))
  mixed: filter(to_commit, {# in own.shared})
  to_discard: >-
    without(authorship(run.state).named, concat(own.shared, flatten(map(filter(commits(run.state), .sha not in map(own_commits, .sha)), .files))))
  spared: without(authored(run.state), to_discard)

guards:
  writes_source: >-
    len(event.writes) > 0 and
      len(outside(event.writes, test_files, params.dir + "/tdd", params.dir + "/*.md", ".flowgate", ".specify")) > 0
  writes_test: len(event.writes) > 0 and not params.inline and len(within(event.writes, test_files)) > 0
  commits_now: event.command contains "commit" and any(calls(event.command), .program == "git" and "commit" in .operands)
  set_aside:
    expr: >-
      (len(event.writes) > 0 or event.command contains "test-list" or event.name == "hook.prompt") and
        len(list.problems) == 0 and (row.state in ["", "BLOCKED", "DROPPED"] or changed_stack) and none_weakened
    message: "If {{ params.id }} cannot be done, set its row to `BLOCKED: why`."
  changed_stack: >-
    row.state == "PENDING" and row.test_file != vars.planned_file and
      len(outside(within([row.test_file], params.other_glob), params.test_glob)) > 0
  tcr_changed:
    expr: params.tcr and len(authored(run.state)) > 0
    message: Any further change must leave the suite green.
  # A new .gitignore could make the person's ignored files look like the cycle's.
  tcr_red: >-
    tcr_changed and len(to_discard) > 0 and len(within(changed(run.state), "**/.gitignore")) == 0 and
      suite.status in ["failed", "broken"] and not (passes and suite_green)
  readable:
    expr: len(list.problems) == 0
    message: Mend {{ list_path }} first.
  has_test:
    expr: test contains "::" and exists(prefix + file) and test not in params.excused
    message: >-
      {{ test == "" and cannot_load ? "A test that cannot load is not red. Mend it, or add the smallest stub in source. " : ""
      }}{{ row.id }} needs a test of its own{{ test == "" ? "" : ", and " + test + " is none" }}. Write it, and put
      it as `file::name` in the row's test cell in {{ list_path }}.
  fails:
    expr: not pins and alone.status == "failed" and not unloaded and (not has_ids or len(named(alone.failed, test)) > 0)
    message: >-
      {{ pins ? "A characterization test must pass on the code as it is. Mend the test." :
         unloaded ? "A test that cannot load is not red. Mend it, or add the smallest stub in source." :
         test + " did not run: `" + line + "` gave " + alone.status + "." }}
  passes:
    expr: 'has_ids ? len(named(alone.passed, test)) > 0 and len(named(concat(alone.failed, alone.skipped), test)) == 0 : alone.status == "passed"'
    message: "{{ test }} does not pass yet. If the test itself is wrong, run `flowgate fire redo`."
  cannot_load: 'not pins and (test == "" ? len(new_tests) > 0 and suite.status == "broken" : unloaded)'
  code_untouched:
    expr: not pins or len(early_source) == 0 or vars.waived and len(outside(own.named, test_files)) == 0
    message: >-
      A characterization test must pass on the code as it was.
      {{ let edited = outside(own.named, test_files); len(edited) > 0 ? "Put back " + join(edited, ", ") + ": your own lines only."
      : join(early_source, ", ") + ' changed during your commands, perhaps by the person: leave that, and ask them to reply "waive".' }}
  suite_green:
    expr: suite.status == "passed" or suite.status == "failed" and len(params.excused) > 0 and len(unexcused) == 0
    message: The suite is not green. Only the tests of other open behaviors may fail.
  test_unchanged:
    expr: params.inline or len(touched_tests) == 0
    message: >-
      {{ join(touched_tests, ", ") }} changed after the test was seen.
      {{ put_back }} To mend the test, or to go on with it as it is, run `flowgate fire redo`.
  none_weakened:
    expr: vars.waived or len(weakened) == 0
    message: >-
      Changed or removed: {{ join(weakened, ", ") }}. {{ put_back }} If an older test has to change, say why with
      `flowgate ask`: only the person can allow it, by replying "waive".
  others_kept:
    expr: vars.waived or len(others_weakened) == 0
    message: >-
      Changed or removed: {{ join(others_weakened, ", ") }}. {{ put_back }} If an older test has to change, say why with
      `flowgate ask`: only the person can allow it, by replying "waive".
  none_lost:
    expr: vars.waived or len(lost) == 0
    message: >-
      Deleted or skipped: {{ join(take(lost, 10), ", ") }}. {{ put_back }} Only the person can allow it, by replying "waive".
  mutant_caught:
    expr: len(authored("break")) > 0 and alone.status == "failed" and not unloaded and not passes
    message: >-
      {{ test }} has not been seen to fail. Change the source so that the behavior is wrong but the code still loads.
      If the test cannot notice, undo that and run `flowgate fire redo`.
  restored:
    expr: len(authorship("break").named) == 0
    message: "The deliberate break is still in {{ join(authorship('break').named, ', ') }}. Take back exactly what you changed."
  committed:
    expr: not params.commit or len(to_commit) == 0
    message: &commit_first >-
      Commit {{ row.id }} first, test and code together: {{ join(to_commit, ", ") }}.
      {{ len(mixed) > 0 ? "Stage only your own lines of " + join(mixed, ", ") + "." : "" }}
  committed_or_tcr: { expr: params.tcr or committed, message: *commit_first }
  next_test_begun:
    expr: event.name == "hook.before_tool" and writes_test and committed
    message: Writing the next behavior's test also ends this cycle.

events:
  check: { description: "have the tests checked now, without stopping" }
  redo: { description: go back to mend the test }
  waive: { by: human, description: let this cycle change an older test }

on:
  waive:
    do:
      - note: 'Waived in {{ params.id }}: {{ len(weakened) > 0 ? join(take(weakened, 10), ", ") : "the checks on older tests and code" }}'
      - set: { waived: true }
always:
  - { if: set_aside, to: left_open }
  # The checkpoint is a tree of its own, so that work which was there before is part of it and comes back.
  - if: vars.unsaved
    do:
      - set: { unsaved: false }
      - run: |
          message={{ (len(authored("passed")) > 0 ? "refactor: " : pins ? "test: " : "feat: ") + row.text + " (" + row.id + ")" }}
          set -- {{ run.state == "refactor" and params.commit and len(mixed) == 0 ? to_commit : [] }}
          export GIT_LITERAL_PATHSPECS=1
          if [ $# -gt 0 ]; then git add -- "$@" && git commit -q -m "$message" -- "$@"; fi
          index=$(git rev-parse --absolute-git-dir)/index
          export GIT_INDEX_FILE="$index.flowgate"
          if [ -f "$index" ]; then cp -p "$index" "$GIT_INDEX_FILE"; fi
          git add -A . && git update-ref refs/worktree/flowgate/checkpoint "$(git write-tree)"

initial: begin
states:
  begin:
    enter: [set: { older: "{{ keep(cases) }}", homes: "{{ keep(homes) }}", planned_file: "{{ row.test_file }}" }]
    always:
      - if: red_is_logged
        do:
          - set: { test: "{{ row.test }}" }
          - write: { path: "{{ log_path }}", append: true, text: "{{ heading }}- test: `{{ vars.test }}` (red in an earlier entry)\n" }
        to: retest
      - to: red

  retest:
    enter: [set: { is_green: "{{ readable and none_weakened and passes and suite_green and none_lost }}" }]
    always: [{ if: vars.is_green, to: passed }, to: green]

  red:
    instructions: |-
      Behavior {{ row.id }}: {{ row.text }}
      {{ row.test == "" ? "Write one test for it, and put `file::name` in the row's test cell." : "Its test is " + row.test + "; write it if it is not there." }}
      {{ pins ? "It records what the code does today, so it must pass with no change to the source." : "It must fail on an assertion. If it cannot load for want of a symbol, add the smallest stub in source." }}
      flowgate runs it when you next write source, stop, or run `flowgate fire check`.
    stop: block
    deny: { shell: [git commit] }
    on:
      hook.before_tool:
        - if: writes_source and cannot_load
          do: [say: "The test cannot load, which is not red. Write only the stub that lets it run and fail."]
        - if: writes_source and has_test and passes
          require: [readable, others_kept, code_untouched]
          to: break
        - if: writes_source
          require: [readable, has_test, others_kept, fails]
          to: failed
      hook.stop: &judge_red
        - { if: has_test and passes, require: [readable, others_kept, code_untouched], to: break }
        - { require: [readable, has_test, others_kept, fails], to: failed }
      check: *judge_red

  failed:
    enter:
      - &note_test
        set:
          test: "{{ test }}"
          withdrawn: "{{ withdrawn }}"
          older: "{{ keep(without(cases, without(cases, kept(vars.older)))) }}"
          own: "{{ keep(cases) }}"
          homes: "{{ keep(homes) }}"
          early: "{{ early_source }}"
      - mark: { path: "{{ list_path }}", item: "{{ params.id }}", as: RED, test: "{{ test }}" }
      - write:
          path: "{{ log_path }}"
          append: true
          text: |
            {{ heading }}- test: `{{ test }}`
            - source before red: {{ early }}
            - red: `{{ line }}`
            {{ output }}
    always:
      - if: params.stays_red
        do: [say: "{{ params.id }} is red, and stays so while its units are built."]
        to: left_open
      - to: green

  green:
    instructions: >-
      {{ row.id }}: make {{ vars.test }} pass with the smallest change to the source, and keep the suite green.
      Leave the tests alone. If the step is too big, undo it, split the row in two and run `flowgate fire redo`.
      {{ params.tcr ? "If the tests are red when you stop or check, your change is discarded." : "" }}
    stop: block
    deny: { shell: [git commit] }
    enter: [set: { unsaved: "{{ params.tcr }}" }]
    on:
      hook.before_tool:
        - if: commits_now
          require: &is_green [readable, test_unchanged, none_weakened, passes, suite_green, none_lost]
          to: passed
        - if: writes_test
          require: [readable, test_unchanged, none_weakened, passes, suite_green, none_lost, committed_or_tcr]
          to: passed
      hook.stop: &judge_green
        - &discard
          if: tcr_red
          do:
            - say: >-
                Red, so tcr has discarded the change to {{ join(to_discard, ", ") }}. Take a smaller step.
                {{ len(spared) > 0 ? "It left " + join(spared, ", ") + ", which may hold the person's work." : "" }}
            - run: |
                index=$(git rev-parse --absolute-git-dir)/index
                export GIT_INDEX_FILE="$index.flowgate" GIT_LITERAL_PATHSPECS=1
                git add -A . && git update-ref refs/worktree/flowgate/discarded "$(git write-tree)" &&
                  git restore --source=refs/worktree/flowgate/checkpoint --worktree -- {{ to_discard }}
        - { require: *is_green, to: passed }
      check: *judge_green
      # What the person changed between two turns is not the cycle's to discard.
      hook.prompt: { if: tcr_changed, to: green }
      redo:
        do: &forget_test
          - set: { test: "", own: "" }
          - mark: { path: "{{ list_path }}", item: "{{ params.id }}", as: PENDING }
        to: red

  break:
    instructions: >-
      {{ vars.test }} passes, and has never been seen to fail. Break the source on purpose, so that {{ row.id }} is
      wrong but the code still loads. flowgate runs the test after each edit.
    stop: block
    deny: &only_source { write: ["{{ params.inline ? [] : test_files }}"], shell: [git commit] }
    enter: [*note_test]
    on:
      hook.after_tool: { if: len(event.writes) > 0 and test_unchanged and mutant_caught, to: restore }
      hook.stop: &judge_break { require: [test_unchanged, none_weakened, mutant_caught], to: restore }
      check: *judge_break
      redo: { require: [restored], do: *forget_test, to: red }

  restore:
    instructions: The test noticed. Now put the source back exactly as it was before the break.
    stop: block
    deny: *only_source
    enter:
      - write:
          path: "{{ log_path }}"
          append: true
          text: |
            {{ heading }}- test: `{{ test }}` ({{ pins ? "characterization" : "passed at once" }})
            - source before the test was seen: {{ early }}
            - deliberate break in {{ join(authored("break"), ", ") }}: `{{ line }}`
            {{ output }}
    on:
      hook.after_tool: { if: (len(event.writes) > 0 or event.command contains "git") and len(authored("break")) == 0, to: retest }
      hook.stop: &judge_restore
        require: [restored]
        do: [note: '{{ len(authored("break")) > 0 ? "Not as before the deliberate break: " + join(authored("break"), ", ") : "" }}']
        to: retest
      check: *judge_restore

  passed:
    enter:
      - mark: { path: "{{ list_path }}", item: "{{ params.id }}", as: GREEN, test: "{{ test }}" }
      - write:
          path: "{{ log_path }}"
          append: true
          text: |
            - green: `{{ params.suite }}` -> {{ len(suite.passed) == 0 ? suite.status : string(len(suite.passed)) + " passed, " + string(len(suite.failed)) + " failed" }}{{ suite.status == "failed" ? " (still open: " + join(params.excused, ", ") + ")" : "" }}
    always: { to: refactor }

  refactor:
    instructions: >-
      {{ row.id }} is green. Tidy the source that it added, in small moves that keep the suite green; nothing needed is a fine answer.
      {{ params.commit and not params.tcr ? "Commit test and code together, and any change of structure separately." : "" }}
      Then stop, or run `flowgate fire check`, for the next behavior.
    stop: block
    enter: [set: { unsaved: "{{ params.tcr }}" }]
    always: { if: next_test_begun, to: done }
    on:
      hook.before_tool:
        - if: commits_now
          require: &still_green [readable, none_weakened, passes, suite_green, none_lost]
        - if: next_test_begun
          require: *still_green
          to: done
        # Or the next behavior would be built in this cycle, with no red. Mending a test stays possible.
        - { if: writes_test and none_weakened and passes and suite_green and none_lost, require: [committed] }
      hook.stop: &judge_refactor
        - *discard
        - { if: tcr_changed, require: *still_green, to: refactor }
        - { require: [readable, none_weakened, passes, suite_green, none_lost, committed], to: done }
      check: *judge_refactor
      hook.prompt: { if: tcr_changed, to: refactor }

  done:
    enter:
      - set: { passing: "{{ keep(suite.passed) }}" }
      - note: >-
          {{ params.commit and len(own.unsure_uncommitted) > 0
          ? "Changed during the agent's commands, and not committed: " + join(take(own.unsure_uncommitted, 10), ", ") : "" }}
      - mark: { path: "{{ list_path }}", item: "{{ params.id }}", as: '{{ pins ? "BASELINE" : "DONE" }}', test: "{{ test }}" }
      - write:
          path: "{{ log_path }}"
          append: true
          text: |
            - refactor: {{ len(authored("passed")) == 0 ? "none" : join(authored("passed"), ", ") }}
            - commit: {{ len(own_commits) == 0 ? "none" : join(map(own_commits, "`" + .sha[:7] + "`"), ", ") }}{{ vars.waived ? "\n- follow-up: the person let an older test change" : "" }}
    final: pass
  left_open: { final: partial }

invariants:
  - { reach: done, only_via: passed }
