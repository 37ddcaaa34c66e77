version: 1
name: pdca
description: "One phase of work: plan it, do each task, check by program and by review, act on the worse result."
extends: se-phase # the files, the gates on spec and plan, and the strategies

params:
  commit: { type: bool, default: true, description: Whether each task must be committed. }
  retries: { type: int, default: 2, description: Further tries after tier 1 first fails. }

vars:
  done: { type: list, default: '{{ exists(plan_file) ? map(data(progress_file).completed_tasks ?? [], string(#)) : [] }}' }
  agreed: []   # the terms of the spec and plan, as last agreed
  failing: ""  # keys for kept(): the tests that failed before the phase began,
  passing: ""  # and those that passed then or at the end of a task
  task: ""     # the task in hand; "rework" after a retry; "" between tasks
  method: ""   # its strategy, and its paths as they were agreed
  allowed: []
  forbidden: []
  tdd: false   # whether it is done test first
  waiting: false # for the person to confirm a risk, of the plan or of that task
  upgraded: false
  gaps: []     # what keeps tier 1 at partial
  tries: 0
  checked: false # whether tier 1 has ever run
  problem: ""  # why tier 1 failed
  tier1: fail
  tier2: fail
  unreviewed: "" # digests of the review file: before the verifier began, and as it left it
  sealed: ""

let:
  code_types: '["feat", "fix", "refactor", "perf"]'
  own_commits: filter(commits(), .own and not .merge)
  task_commits: filter(commits("next"), .own and not .merge)
  unplanned_code: any(own_commits, .type in code_types) and none(tasks, .type in code_types)
  strongest: >-
    unplanned_code or vars.upgraded ? "test"
    : find(["test", "eval", "spec-check", "none"], # in strategies or # == the_plan.verify) ?? "test"
  strategy: 'strongest == "eval" and not has_eval ? "spec-check" : strongest'

  open: filter(tasks, .id not in vars.done)
  in_hand: filter(tasks, .id == vars.task) # a list of one, or of none during rework and tier 1
  bounds: 'len(in_hand) > 0 ? in_hand : tasks'
  # The agent's work. Only a file that is surely and wholly its own is ordered undone.
  own: 'authorship(len(in_hand) > 0 ? "next" : "agree")'
  beyond_paths: uniq(concat(outside(own.files, vars.allowed), within(own.files, vars.forbidden)))
  strays: without(beyond_paths, own.unsure, own.shared)
  strays_left: 'len(beyond_paths) > 0 and len(in_hand) > 0 ? "Changed outside the paths of task " + vars.task + ": " + join(take(beyond_paths, 10), ", ") : ""'
  in_plan: authorship("plan")
  early_work: without(in_plan.named, in_plan.shared)
  early_note: 'len(in_plan.files) > 0 ? "Changed before the plan was agreed: " + join(take(in_plan.files, 10), ", ") : ""'
  # A file that has strayed may be written once more, to put it back.
  may_write: 'concat(vars.allowed, [params.dir], len(outside(event.writes, vars.allowed, params.dir)) > 0 ? beyond_paths : [])'
  may_not_write: 'len(within(event.writes, vars.forbidden)) > 0 and len(outside(event.writes, beyond_paths)) > 0 ? vars.forbidden : []'
  loose: 'params.commit ? own.uncommitted : []'
  mixed: 'filter(loose, # in own.shared)'
  own_lines: 'len(mixed) > 0 ? " Stage only your own lines of " + join(take(mixed, 5), ", ") + "; the rest are not yours." : ""'
  files_left: >-
    params.commit and len(own.unsure_uncommitted) > 0
    ? "Changed during the agent's commands, and not committed: " + join(take(own.unsure_uncommitted, 10), ", ") : ""
  gates: 'vars.task == "" ? the_plan.gates : flatten(map(in_hand, .gates))'
  gate_list: 'join(map(gates, "- " + (.task > 0 ? "Task " + tasks[.task - 1].id + ": " : "") + join(filter([.kind, .reason, .confirmation], # != ""), " — ")), "\n")'
  risks: >-
    "Show the person the risks of " + (vars.task == "" ? "the plan" : "the task that is about to begin")
    + ', and stop. Only the reply "confirm" passes them; "replan" reopens the plan.\n' + gate_list
  brief: >-
    vars.task == "rework" ? "Rework: mend what " + check_file + (vars.tier1 == "fail" ? " reports." : " and " + review_file + " report.")
    : join(map(in_hand, "Task " + .id + " of " + string(len(tasks)) + ": " + .title + " (" + plan_file + ":" + string(.line) + ")."))
  manner: >-
    not vars.tdd ? "It needs no failing test first: run its verification" + (params.commit ? ", commit" : "") + " and stop."
      + (any(in_hand, .untested != "") ? " Say in the commit's body how to check it by hand." : "")
    : red_committed ? "If its failing test is there already, name it with `flowgate fire red test=NAME`. Commit before you stop."
    : params.commit and none(in_hand, .type == "refactor") ? "The test is its own commit, ahead of the code." : ""
  paths: >-
    "Change " + (vars.allowed == ["**"] ? "what it takes" : "only " + join(vars.allowed, ", "))
    + (len(vars.forbidden) == 0 ? "." : ", and never " + join(vars.forbidden, ", ") + ".")

  first_code: findIndex(task_commits, .type in ["feat", "fix"])
  # Commits can be rewritten only while they are the last on the branch, and no one else has them.
  rewritable: 'commits("next")[(findLastIndex(commits("next"), not .own or .merge or .pushed) ?? -1) + 1:]'
  can_split: first_code != nil and first_code >= len(task_commits) - len(rewritable)
  # tdd leaves the tests as it saw them fail. If they changed with the fix or after it, the reproduction holds others.
  from_the_fix: 'task_commits[findLastIndex(task_commits, .type == "fix") ?? len(task_commits):]'
  late_tests: 'uniq(outside(within(work(map(from_the_fix, .files)), test_files()), "**/*.md"))'
  task_gaps: >-
    event.data.waived == true ? ["task " + vars.task + ": no test was seen failing"]
    : event.name == "flow.partial" or not test_came_first and not can_split ? ["task " + vars.task + ": no test commit ahead of the code"]
    : len(late_tests) > 0 and not red_committed ? ["task " + vars.task + ": the test that was seen failing is not the one committed ahead of the fix: " + join(late_tests, ", ")] : []

  # Tier 1.
  suite: tests()
  # What this run broke before the plan was agreed did not fail "before".
  broken_early: 'len(suite.failed) == 0 or test_changes().was == "" or test_changes().doubtful ? [] : test_changes().broke'
  flaky: 'len(without(suite.failed, kept(vars.failing))) > 0 ? without(test_changes().flaky, test_changes().broke) : []'
  failed_tests: without(suite.failed, flaky)
  no_new_failure: suite.status == "passed" or suite.status == "failed" and len(suite.failed) > 0 and len(without(failed_tests, kept(vars.failing))) == 0
  old_failures: no_new_failure and len(failed_tests) > 0
  failure: >-
    strategy == "test" and not vars.checked and python_too_old
      ? "pyproject.toml requires Python " + least_python + ", and python3 is older. Tell the person; this is said once."
    : strategy == "test" and not no_new_failure
      ? trim("the test suite's result is " + suite.status + (len(suite.failed) > 0 ? ": " : "") + join(take(suite.failed, 10), ", ") + "\n" + suite.tail)
    : strategy == "eval" and not evals.ok ? "the eval failed\n" + evals.tail
    : strategy == "spec-check" and not spec_ready ? spec_file + " no longer passes the spec gate"
    : not as_agreed ? "the spec or the plan is not as it was agreed"
    : len(strays) > 0 ? "changed outside the plan's paths: " + join(strays, ", ")
    : len(loose) > 0 ? "not committed: " + join(loose, ", ") + (own_lines == "" ? "" : "." + own_lines) : ""
  test_commit_missing: >-
    params.commit and strategy == "test" and none(own_commits, .type == "test")
    and any(own_commits, .type in ["feat", "fix"] or .type == "refactor" and none(tasks, .type == "refactor"))
  lost: without(kept(vars.passing), suite.passed, flaky)
  bent: outside(within(authored("next"), test_files()), "**/*.md")
  shortfalls: >-
    concat(vars.gaps, test_commit_missing ? ["code was committed with no test commit"] : [],
      len(beyond_paths) > 0 ? ["changed outside the plan's paths: " + join(take(beyond_paths, 10), ", ")] : [], strategy != "test" ? [] : concat(
      old_failures ? ["failing since before the phase: " + join(take(failed_tests, 10), ", ")] : [],
      len(lost) > 0 ? ["passed earlier, and now skipped or gone: " + join(take(lost, 10), ", ")] : [],
      len(bent) > 0 ? ["tests edited after the last task: " + join(take(bent, 10), ", ")] : []))

  # Tier 2, and the worse of the two.
  review: verdict(review_file)
  review_now: digest(doc(review_file).text)
  result: '"fail" in [vars.tier1, vars.tier2] ? "fail" : "partial" in [vars.tier1, vars.tier2] ? "partial" : "pass"'
  leftovers: >-
    join(map(concat(data(check_file).new_findings ?? [], vars.tier1 == "fail" ? [] : review.reasons),
             "- " + replace(string(#), "\n", " ")), "\n")
  reasons: replace(trimPrefix(leftovers, "- "), "\n- ", "; ")

  # The records, which flowgate alone writes.
  records: '[check_file, progress_file, gate_file, folder + "/summary.md"]'
  head: 'len(commits()) > 0 ? commits()[-1].sha : saved.last_commit'
  step: '"phase " + params.phase + ": " + run.state + (vars.task == "" ? "" : " (task " + vars.task + ")")'
  compliant: not test_commit_missing and len(vars.gaps) == 0
  last_verification: "{status: result, new_findings_count: len(review.findings), tdd_compliant: compliant, verified_at: timestamp()}"
  progress: >-
    {phase: params.phase, last_commit: head, updated: timestamp(), current_task: len(open) > 0 ? open[0].number : len(tasks),
     completed_tasks: map(vars.done, # matches "^[1-9][0-9]*$" ? int(#) : #)}
  tier1_record: >-
    merge({phase: params.phase, status: vars.tier1, strategy: strategy, unmet_criteria: [], verified_at: timestamp(),
           reason: vars.problem != "" ? vars.problem : strategy == "none" ? "skipped: the strategy is none" : "the " + strategy + " check passed",
           new_findings: vars.problem != "" ? [split(vars.problem, "\n")[0]] : shortfalls},
          strategy == "spec-check" ? {} : {tdd_compliance: {compliant: compliant,
            skips: map(filter(tasks, strategies[.number - 1] != "test" or .untested != ""),
                       ({task: .number, reason: .no_test + .untested != "" ? .no_test + .untested : strategies[.number - 1]}))}},
          params.id == "" ? {} : {record_version: 1, id: params.id, status: vars.tier1 == "partial" ? "incomplete" : vars.tier1,
            tests: {status: strategy != "test" or run.state != "check" ? "not_run" : no_new_failure and not old_failures ? "passed" : "failed"},
            source: {plan_blob: blob(plan_file), head_commit: git().head},
            criteria: map(the_spec.criteria, ({text: .text, status: "unverified", evidence: ""}))})

guards:
  work_untouched:
    expr: len(early_work) == 0
    message: >-
      {{ early_work }} changed before the plan was agreed. Undo what you changed,
      or ask the person to reply "confirm".
  as_agreed:
    expr: len(without(vars.agreed, terms)) == 0
    message: >-
      A criterion, task, path or risk gate of {{ uniq([spec_file, plan_file]) }} changed or went after it was agreed.
      Put it back, or say why and ask the person to reply "confirm".
  plan_changed: { expr: not as_agreed, message: The spec and the plan are as agreed. }
  in_bounds:
    expr: len(strays) == 0
    message: "This task may not change {{ strays }}. {{ paths }} Undo that; only the person can widen the plan."
  worked:
    expr: len(authored("next")) + len(task_commits) > 0
    message: Nothing has changed for this task. If it changes no file, record it with an empty commit.
  committed:
    expr: len(loose) == 0
    message: "Commit the task: {{ loose }}.{{ own_lines }}"
  test_came_first:
    expr: >-
      not params.commit or red_committed or first_code == nil or any(task_commits[:first_code], .type == "test")
      or any(vars.gaps, # startsWith "task " + vars.task + ":")
    message: >-
      This task takes two commits: `test: ...` with the test alone, then the code.
      {{ can_split ? "Split yours with `git reset " + rewritable[0].sha[:7] + "~`, and commit again." : "It is too late to split yours." }}
  left_unsplit:
    expr: (run.refusals > 0 or not can_split) and not test_came_first
    message: '{{ test_came_first ? "The task is not finished." : "If you stop again as it is, the phase is at best partial." }}'
  task_checked:
    expr: 'vars.method == "eval" and has_eval ? evals.ok : vars.method == "none" or spec_ready'
    message: "The task's {{ vars.method }} check fails."
  without_tdd: not vars.tdd and not vars.waiting
  task_done: as_agreed and in_bounds and worked and committed and task_checked
  # Undoing an early change is not beginning the work.
  work_begins: len(outside(event.writes, params.dir)) > 0 and not vars.waiting and len(outside(event.writes, params.dir, in_plan.files)) > 0
  on_to_the_next: without_tdd and ran_commit and len(open) > 1 and len(task_commits) > 0
  red_committed: 'vars.task == "rework" ? vars.tier1 == "fail" : any(in_hand, .number > 1 and tasks[.number - 2].type == "test")'
  writes_secret: 'any(["PRIVATE KEY", "AKIA", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "xox", "sk-"], event.text + event.command contains #) and secret_fits'
  secret_fits: event.text + event.command matches "-----BEGIN [A-Z ]*PRIVATE KEY|\\b(AKIA[0-9A-Z]{16}|gh[pousr]_\\w{36}|xox[bp]-\\d|sk-[\\w-]{32})"
  writes_review: len(event.writes) > 0 and may_reach_folder and len(within(event.writes, review_file)) > 0
  only_reads:
    expr: >-
      len(event.writes) == 0 and all(calls(event.command), .program in ["cd", "pwd", "echo", "ls", "cat", "head", "tail", "grep", "rg", "wc", "flowgate"]
      or .program == "git" and first(.operands) in ["status", "diff", "log", "show"])
    message: "Only reading is allowed until the person replies \"confirm\". Show them the risks, and stop."
  gated: len(gates) > 0
  gave_up:
    expr: vars.tries > params.retries
    message: That was try {{ vars.tries }} of {{ params.retries + 1 }}.
  tier1_holds:
    expr: vars.tier1 != "fail"
    message: "Tier 1 failed: {{ vars.problem }}"
  by_the_verifier:
    expr: event.agent == "verifier" and run.state == "review"
    message: Only the verifier subagent writes {{ review_file }}, once tier 1 has passed.
  reviewed:
    # No hook names a file that a script writes, so a change while the verifier worked is its own.
    expr: >-
      (vars.sealed == review_now or event.agent == "verifier" and vars.unreviewed not in ["", review_now]) and fresh(review_file)
    message: The verifier subagent has not written {{ review_file }} about the work as it is now.
  tier1_current: fresh(check_file) and as_agreed
  found_fault: event.agent == "verifier" and tier1_current and reviewed and review.status != "pass"
  acceptable:
    expr: result == "partial" and tier1_current and reviewed
    message: Only a partial result about the work as it is now can be accepted. Reply "retry" or "replan".

events:
  confirm: { by: human }
  accept: { by: human }
  retry: { by: human }
  replan: { by: human }
  give_up: { by: human, phrases: [give up] }
  upgrade: { description: the task can be tested after all }

deny:
  write: ['{{ vars.waiting ? "**" : may_reach_folder ? records : [] }}']
confirm:
  write: ["{{ writes_secret ? event.writes : may_reach_folder ? [state_file, roadmap_file] : [] }}"]

on:
  hook.before_tool:
    - { if: vars.waiting, require: [only_reads] }
    - { if: writes_review, require: [by_the_verifier] }
    - { if: len(event.writes) > 0 and writes_secret, do: [notify: "This write seems to hold a secret."] }
  hook.session_start:
    do: [&save_state { update: { path: "{{ state_file }}", keys: "{{ merge(standing, {current_step: step}) }}" } }]
  replan:
    do: [&stop_waiting { set: { waiting: false } }, &clear_gate { remove: "{{ gate_file }}" }]
    to: plan

initial: plan
states:
  plan:
    enter:
      - set: { task: "", tier1: fail, tier2: fail }
      - mark: { path: "{{ roadmap_file }}", items: '{{ map(filter(listed, .status == "pending"), .id) }}', as: in_progress }
      - *save_state
    instructions: "{{ vars.waiting ? risks : how_to_plan }}"
    stop: &unless_waiting '{{ vars.waiting ? "allow" : "block" }}'
    on:
      hook.stop: &agree { if: not vars.waiting, require: [spec_ready, plan_ready, work_untouched], do: [note: "{{ early_note }}"], to: agree }
      hook.before_tool: { <<: *agree, if: work_begins }
      confirm:
        - { if: vars.waiting and as_agreed, to: next }
        - require: [spec_ready, plan_ready]
          do:
            - note: '{{ early_note == "" or vars.waiting ? "" : "You confirmed work from before the plan: " + join(take(in_plan.files, 10), ", ") }}'
            - &note_amended { note: '{{ plan_changed ? "You confirmed a change to the agreed spec or plan of phase " + params.phase : "" }}' }
          to: agree

  agree: # from here on, the spec and the plan bind
    enter:
      - *stop_waiting
      - *clear_gate
      - set:
          failing: '{{ len(vars.agreed) == 0 and "test" in strategies ? keep(without(suite.failed, broken_early)) : vars.failing }}'
          passing: '{{ len(vars.agreed) == 0 and "test" in strategies ? keep(suite.passed) : vars.passing }}'
          # After a replan, a task that was done stays done only under the same title.
          done: "{{ map(filter(tasks, .id in vars.done and (len(vars.agreed) == 0 or digest([.id, .title]) in vars.agreed)), .id) }}"
          agreed: "{{ terms }}"
          task: ""
          tier1: fail
          problem: the tasks are not finished
      # Tier 1 stands at fail until it has run, so a task that is given up leaves no older pass behind.
      - &record_tier1 { write: { path: "{{ check_file }}", text: "{{ toJSON(tier1_record) }}\n" } }
      - say: '{{ join(map(filter(open, len(.allowed) == 0), "Warning: task " + .id + " names no allowed paths."), " ") }}'
    always:
      - if: gated
        do: &ask_the_person
          - set: { waiting: true }
          - write:
              path: "{{ gate_file }}"
              text: |
                {{ toJSON({phase: params.phase, task: gates[0].task, kind: gates[0].kind, confirmation_prompt: gates[0].confirmation, created: timestamp()}) }}
          - notify: "{{ vars.task == '' ? 'The plan' : 'The next task' }} has risks for you to confirm:\n{{ gate_list }}"
        to: plan
      - to: next

  next: # records the task in hand as done, and takes up the next
    enter:
      - *stop_waiting
      - *clear_gate
      - set: { done: "{{ concat(vars.done, map(in_hand, .id)) }}", agreed: "{{ terms }}", tries: 0 }
      - set:
          task: '{{ len(open) > 0 ? open[0].id : event.name == "retry" ? "rework" : "" }}'
          method: "{{ len(open) > 0 ? strategies[open[0].number - 1] : strongest }}"
      - set: { tdd: '{{ vars.method == "test" and none(in_hand, .untested != "" or .type == "test") }}' }
      - &set_paths
        set:
          allowed: '{{ any(bounds, len(.allowed) == 0) ? ["**"] : uniq(flatten(map(bounds, .allowed))) }}'
          forbidden: "{{ uniq(filter(flatten(map(bounds, .forbidden)), let glob = #; all(bounds, glob in .forbidden))) }}"
      - update: { path: "{{ progress_file }}", keys: "{{ progress }}" }
    always:
      - { if: vars.task == "", to: check }
      - { if: gated, do: *ask_the_person, to: do }
      - to: do

  do: # one task
    enter: [*save_state]
    instructions: >-
      {{ vars.waiting ? risks : brief + " " + paths + " Do it yourself, or hand this one task to the executor subagent. " + manner }}
    flow: tdd
    flow_if: vars.tdd and not vars.waiting
    with:
      begin: '{{ any(in_hand, .type == "refactor") ? "refactor" : "red" }}'
      bug: '{{ any(in_hand, .type == "fix" or .type != "refactor" and len(.bug_words) > 0) }}'
      commit: "{{ params.commit and not red_committed }}" # close sees to the commit in any case
      agent: executor
      ends: '{{ len(open) > 1 ? "commit" : "stop" }}'
    stop: *unless_waiting
    allow: &task_paths { write: ["{{ may_write }}"] }
    deny: &forbidden_paths { write: ["{{ may_not_write }}"] }
    on:
      hook.before_tool: { if: ran_commit, require: [in_bounds] }
      flow.pass: &tested
        do:
          - set:
              passing: "{{ keep(kept(vars.passing), suite.passed) }}"
              gaps: "{{ concat(vars.gaps, task_gaps) }}"
        to: close
      flow.partial: *tested
      hook.stop: &made { if: without_tdd, require: [task_done], do: [&note_strays { note: "{{ strays_left }}" }], to: next }
      hook.subagent_stop: { <<: *made, if: without_tdd and event.agent == "executor" }
      hook.after_tool: { <<: *made, if: on_to_the_next }
      upgrade: { if: without_tdd, do: [set: { method: test, tdd: true, upgraded: true }], to: do }
      confirm:
        - { if: vars.waiting and plan_changed, require: [spec_ready, plan_ready], do: [*note_amended], to: agree }
        - { if: vars.waiting, do: [*stop_waiting, *clear_gate], to: do }
        - &amend { if: plan_changed, do: [*note_amended, set: { agreed: "{{ terms }}" }, *set_paths] }

  close: # passed through at once, unless a tested task broke the plan or has no test commit
    instructions: >-
      {{ brief }} It is tested, but {{ test_came_first ? "does not yet keep to the plan" : "its test is not committed ahead of its code" }}.
      Put that right and stop.
    stop: block
    allow: { write: ["{{ beyond_paths }}", "{{ params.dir }}"] }
    always:
      if: event.kind != "read" and as_agreed and in_bounds and committed and test_came_first
      do: [*note_strays]
      to: next
    on:
      hook.stop:
        if: left_unsplit
        require: [as_agreed, in_bounds, committed]
        do: [*note_strays, set: { gaps: '{{ concat(vars.gaps, ["task " + vars.task + ": no test commit ahead of the code"]) }}' }]
        to: next
      confirm: *amend

  check: # tier 1, by program
    enter:
      - set: { problem: "{{ failure }}", tier2: fail, checked: true, waiting: false }
      - set:
          tier1: '{{ vars.problem != "" ? "fail" : len(shortfalls) > 0 ? "partial" : "pass" }}'
          tries: '{{ strategy == "test" and suite.status == "timeout" ? params.retries + 1 : vars.tries + 1 }}'
      - *record_tier1
      - *save_state
    instructions: >-
      {{ gave_up ? "That was the last try. Tell the person what fails and what you tried, then stop."
         : "Mend what " + check_file + " reports" + (params.commit ? ", commit" : "") + " and stop to have it checked again." }}
    stop: block
    allow: *task_paths
    deny: *forbidden_paths
    always: { if: tier1_holds, to: review }
    on:
      hook.stop:
        - { if: gave_up, to: act }
        - to: check
      confirm: *amend

  review: # tier 2, by the verifier alone
    enter: [set: { sealed: "", unreviewed: "", tries: 0, waiting: false }, *save_state]
    instructions: |-
      Tier 1 is {{ vars.tier1 }}. The verifier subagent now reviews phase {{ params.phase }}: start it, and stop when it is done. Change nothing.
      For the verifier: judge {{ len(own_commits) > 0 ? "the phase's work (this run committed from " + own_commits[0].sha[:7] + " on)" : "the phase's work" }} against {{ join(uniq([spec_file, plan_file]), " and ") }}. Cover each criterion, plan against commits, the suite, test-first order, broken references, commit hygiene, secrets, and bugs behind green tests. Repair nothing. Write {{ review_file }}:
      {{ review_shape }}
      {{ charter ? "Your report says PASS, PARTIAL or FAIL; the file stays lower case." : "" }}
    stop: block
    allow: { write: ["{{ review_file }}"] }
    deny: { shell: [git commit, git push, git merge, git rebase, git revert, git cherry-pick] }
    on:
      hook.subagent_start:
        if: event.agent == "verifier"
        do: [set: { unreviewed: "{{ review_now }}" }]
      hook.after_tool:
        if: event.agent == "verifier" and writes_review and not event.failed
        do: [&seal { set: { sealed: "{{ review_now }}" } }]
      hook.subagent_stop:
        # A review that found fault is not asked for again.
        - { if: found_fault, do: [*seal, &grade { set: { tier2: "{{ review.status }}" } }], to: act }
        - { if: event.agent == "verifier" and tier1_current, require: [reviewed], do: [*seal] }
      hook.stop:
        - { if: tier1_current, require: [reviewed], do: [*grade], to: act }
        - to: check

  act:
    enter: [*save_state, update: { path: "{{ state_file }}", keys: "{{ {last_verification: last_verification} }}" }]
    instructions: |-
      Phase {{ params.phase }} is {{ result }}. Show the person why, and stop:
      {{ leftovers }}
      They reply {{ result == "partial" ? '"accept" to finish with these as follow-ups, ' : "" }}"retry" to have it mended, "replan", or "give up" to leave it open.
    stop: allow
    allow: { write: [] }
    always:
      - { if: result == "pass", to: record }
      - if: event.name == "hook.stop"
        do: [notify: "Phase {{ params.phase }} is {{ result }}:\n{{ leftovers }}"]
    on:
      accept:
        - if: roadmap.exists
          require: [acceptable]
          do:
            - write: { path: "{{ roadmap_file }}", append: true, text: "\n## Follow-ups from phase {{ params.phase }}\n{{ leftovers }}\n" }
          to: record
        - { require: [acceptable], to: record }
      retry: next
      give_up: { do: [note: "You gave up phase {{ params.phase }}: {{ reasons }}"], to: failed }

  record:
    enter:
      - note: '{{ result == "pass" ? "" : "You accepted phase " + params.phase + " as partial: " + reasons }}'
      - note: "{{ files_left }}"
      - write:
          path: "{{ folder }}/summary.md"
          append: true # a summary of an earlier pass is kept
          text: |
            # Phase {{ params.phase }}: {{ result }}

            Finished {{ timestamp() }}. Tier 1 ({{ strategy }}): {{ vars.tier1 }}. Tier 2: {{ vars.tier2 }}.

            ## Tasks
            {{ join(map(tasks, "- " + .id + ": " + .title), "\n") }}

            ## Commits
            {{ len(own_commits) == 0 ? "None." : join(map(own_commits, "- " + .sha[:7] + " " + .subject), "\n") }}

            ## Findings
            {{ result != "pass" ? leftovers : len(review.findings) == 0 ? "None." : join(map(review.findings, "- " + trim(.severity + " — " + replace(.text, "\n", " "), " —")), "\n") }}
      - mark: { path: "{{ roadmap_file }}", items: "{{ map(listed, .id) }}", as: complete }
      - update:
          path: "{{ state_file }}"
          keys: '{{ merge(standing, {current_step: "phase " + params.phase + ": " + result, last_commit: head}) }}'
      - remove: "{{ progress_file }}"
    always:
      - { if: result == "pass", to: done }
      - to: accepted

  done: { final: pass }
  accepted: { final: partial }
  failed: { final: fail }

invariants:
  - { reach: done, only_via: check }
  - { reach: done, only_via: act }
  - { reach: accepted, only_via: act }
