version: 1
name: pdca
description: "One phase of work: plan it, do each task, check by program and by review, act on the worse result."
extends: se-phase # the files, the gates on spec and plan, and the strategies

params:
  commit: { default: true, description: Whether each task must be committed. }
  retries: { default: 2, description: Further tries after tier 1 first fails. }
  checks: { default: [], names: commands, description: Commands of the config that must pass in tier 1. }
  review: { default: true, description: "With false there is no tier 2, and the receipt says so." }

events:
  confirm: { by: human } # accepts the risks that the plan lists, or a change to the plan
  accept: { by: human }
  retry: { by: human }
  replan: { by: human }
  give_up: { by: human, phrases: [give up] }
  upgrade: { description: the task can be tested after all }
  unchanged: { description: the task needs no file changed }

deny: { write: ["{{ closed_files }}"] }
confirm: { write: ["{{ delicate_files }}"] } # the host asks the person about these
on:
  hook.before_tool:
    - { label: a risk waits, if: risks.waiting, require: [risks.only_reads] }
    - { label: it writes the review, if: may_reach_folder and tier2.being_written, require: [tier2.by_verifier] }
    - label: it writes a secret
      if: len(event.writes) > 0 and secrets.in_call
      do: [notify: This write seems to hold a secret.]
    - label: a tested task goes to a worktree
      if: event.kind == "agent" and task.test_first and event.input.isolation == "worktree"
      do: [say: "The test must be seen failing in this checkout. Merge the test's commit alone and stop; then merge the rest."]
  hook.after_tool: { label: it changes what was agreed, if: agreed.just_altered, do: [agreed.ask] }
  hook.session_start: { do: [records.save_step] }
  replan: { do: [risks.clear], to: plan }
always: [{ label: the folder is new, if: se.is_new, do: [se.ignore] }]

initial: plan
states:
  plan:
    enter: [task.unassign, tier1.void, tier2.void, records.mark_begun, records.save_step]
    instructions: [{ if: risks.waiting, text: "{{ risks.instructions }}" }, { text: "{{ how_to_plan }}" }]
    stop: [{ if: risks.waiting, text: allow }, { text: block }]
    on:
      hook.stop or hook.before_tool: # the first write of code stands for a stop
        label: the plan is written
        if: not risks.waiting and (stopped or agreed.work_begins)
        require: [spec_ready, plan_ready, agreed.nothing_early]
        do: [agreed.note_early_work]
        to: agree
      confirm:
        - { label: the risks are accepted, if: risks.waiting and agreed.kept, to: next }
        - label: the plan changed while its risks waited
          if: risks.waiting
          require: [spec_ready, plan_ready]
          do: [agreed.note_change]
          to: agree
        - { require: [spec_ready, plan_ready], do: [agreed.note_confirmed_work, agreed.note_change], to: agree }

  agree: # from here on, the spec and the plan bind; the person is asked only about risks
    enter: [risks.clear, tier1.begin, task.read_progress, agreed.bind, task.warn_of_open_paths, warn_of_no_spec]
    always: [{ label: the plan has risks, if: risks.ahead, do: [risks.ask], to: plan }, to: next]

  next: # records the task in hand as done, and takes up the next
    enter: [risks.clear, task.finish, agreed.bind, tier1.reset_tries, task.take_next, paths.bind, records.save_progress]
    always:
      - { label: no task is left, if: task.id == "", to: check }
      - { label: the task has risks, if: risks.ahead, do: [risks.ask], to: do }
      - to: do

  do: # one task, under tdd if it can be tested
    enter: [records.save_step]
    instructions: [{ if: risks.waiting, text: "{{ risks.instructions }}" }, { text: "{{ how_to_do }}" }]
    flow: tdd
    flow_if: task.test_first and not risks.waiting
    with:
      begin: [{ if: task.is_refactoring, text: refactor }, { text: red }]
      bug: "{{ task.is_bug }}"
      commit: "{{ params.commit and not order.red_committed }}" # close sees to the commit in any case
      agent: executor
      ends: [{ if: len(task.open) > 1, text: commit }, { text: stop }]
    stop: [{ if: risks.waiting, text: allow }, { text: go_on }]
    allow: { write: ["{{ paths.writable }}"] }
    deny: { write: ["{{ paths.off_limits }}"] }
    on:
      hook.before_tool: { label: it commits, if: commits.being_made, require: [paths.kept_to] }
      flow.pass:
        - { label: nothing was refactored, if: task.is_refactoring and not worked, do: [say: "{{ no_work }}"], to: do }
        - { do: [tier1.count_passing, order.record_gaps], to: close }
      flow.partial: { do: [tier1.count_passing, order.record_gaps], to: close }
      hook.stop or hook.subagent_stop:
        label: a task without tdd is done
        if: without_tdd and (stopped or event.agent == "executor")
        require: [task_done]
        do: [end_task]
        to: next
      hook.after_tool: # the executor's task ends only when it does, so that it is never given the next
        label: a task without tdd is committed, and more follow
        if: without_tdd and event.agent != "executor" and commits.being_made and len(task.open) > 1 and worked
        require: [task_done]
        do: [end_task]
        to: next
      unchanged:
        label: the task changes no file
        if: (without_tdd or task.is_refactoring) and not risks.waiting and not worked
        require: [in_order, task_checked]
        do: [note: "Task {{ task.id }} changed no file", end_task]
        to: next
      upgrade: { label: the task is not under tdd, if: without_tdd, do: [task.upgrade], to: do }
      confirm:
        - label: the plan changed while a risk waited
          if: risks.waiting and agreed.altered
          require: [spec_ready, plan_ready]
          do: [agreed.note_change]
          to: agree
        - { label: the risks are accepted, if: risks.waiting, do: [risks.clear], to: do }
        - { label: the task in hand was dropped, if: task.is_dropped, do: [drop_task], to: next }
        - { label: the plan changed, if: agreed.altered, do: [amend_plan] }

  close: # passed through at once, unless a tested task is not verified, broke the plan or has no test commit
    instructions:
      all:
        - "{{ assignment }} It is tested, but"
        - - { if: not task.verified, text: "not verified. {{ task.how_to_verify }}" }
          - { if: order.test_came_first, text: does not yet keep to the plan. }
          - text: its test is not committed ahead of its code.
        - Put that right and stop.
    stop: block
    allow: { write: ["{{ open_in_close }}"] }
    deny: { write: ["{{ paths.off_limits }}"] }
    always:
      label: the task is in order
      if: event.kind != "read" and in_order and order.test_came_first and not executor_at_work
      do: [note_late_tests, end_task]
      to: next
    on:
      hook.stop:
        label: test and code stay in one commit
        if: order.left_unsplit
        require: [in_order]
        do: [note_late_tests, end_task, order.record_unsplit]
        to: next
      confirm: { label: the plan changed, if: agreed.altered, do: [amend_plan] }

  check: # tier 1, by program; partial if a task was not test first or left its paths, or tests were lost
    enter: [tier2.void, risks.stop_waiting, tier1.grade, records.save_step]
    instructions:
      - if: tier1.out_of_tries
        text: That was the last try. Tell the person what fails and what you tried, then stop.
      - if: params.commit
        text: "Mend what {{ check_file }} reports, commit and stop to have it checked again.{{ what_fails }}"
      - text: "Mend what {{ check_file }} reports and stop to have it checked again.{{ what_fails }}"
    stop: block
    allow: { write: ["{{ paths.writable }}"] }
    deny: { write: ["{{ paths.off_limits }}"] }
    always:
      - { label: a task was added, if: len(task.open) > 0 and agreed.kept, to: next }
      - { label: tier 1 does not fail, if: tier1.holds, to: review }
    on:
      hook.stop:
        - { label: no try is left, if: tier1.out_of_tries, to: act }
        - { label: it is to be checked again, to: check }
      confirm: { label: the plan changed, if: agreed.altered, do: [amend_plan] }

  review: # tier 2, by the verifier subagent alone
    enter: [tier2.ask, tier1.reset_tries, risks.stop_waiting, records.save_step]
    instructions:
      - { if: params.review and event.agent == "verifier", text: "{{ how_to_review }}" }
      - { if: params.review, text: "Tier 1 is {{ tier1.status }}. {{ how_to_review }}" }
      - text: Tier 1 is {{ tier1.status }}, and no review follows. Change nothing, and stop.
    stop: go_on
    allow: { write: ["{{ review_file }}", "{{ open_in_review }}"] }
    deny: { shell: [git commit, git push, git merge, git rebase, git revert, git cherry-pick] }
    always: { label: review is off, if: not params.review and stopped and tier1_current, do: [tier2.grade], to: act }
    on:
      hook.subagent_start: { label: it is the verifier, if: tier2.by_verifier, do: [tier2.begin] }
      hook.after_tool: { label: it reads or writes, if: tier2.at_work, do: [tier2.watch] }
      hook.subagent_stop:
        - label: the verifier found fault # such a review is not asked for again
          if: tier2.by_verifier and tier1_current and tier2.found_fault
          do: [tier2.seal, tier2.grade]
          to: act
        - { label: it is done, if: tier2.by_verifier and tier1_current, require: [tier2.written], do: [tier2.seal] }
      hook.stop:
        - { label: the work is as checked, if: tier1_current, require: [tier2.written], do: [tier2.grade], to: act }
        - { label: it is to be checked again, to: check }

  act: # on the worse of the two tiers
    enter: [records.save_step, records.save_verdict]
    instructions:
      all:
        - "Phase {{ params.phase }} is {{ result }}. Show the person why, and stop:\n{{ records.reasons }}\n"
        - They reply
        - { if: result == "partial", text: '"accept" to finish with these as follow-ups,' }
        - '"retry" to have it mended, "replan", or "give up" to leave it open.'
    stop: allow
    allow: { write: [] }
    always:
      - { label: both tiers pass, if: result == "pass", to: record }
      - { if: stopped, do: [notify: "Phase {{ params.phase }} is {{ result }}:\n{{ records.reasons }}"] }
    on:
      accept:
        - label: the roadmap takes the follow-ups
          if: roadmap.exists
          require: [acceptable]
          do: [records.add_follow_ups]
          to: record
        - { require: [acceptable], to: record }
      retry: next # with no task left, that takes up one named rework
      give_up: { do: [note: "You gave up phase {{ params.phase }}: {{ records.in_one_line }}"], to: failed }

  record:
    enter: [records.finish, commits.note_leftovers]
    always: [{ label: the phase passed, if: result == "pass", to: done }, to: accepted]

  done: { final: pass }
  accepted: { final: partial }
  failed: { final: fail }

invariants:
  - { reach: done, only_via: check }
  - { reach: done, only_via: act }
  - { reach: accepted, only_via: act }

guards:
  without_tdd: not task.test_first and not risks.waiting
  in_order: agreed.kept and paths.kept_to and commits.committed and task.verified
  task_done: agreed.kept and worked and in_order and task_checked
  executor_at_work: event.agent == "executor" and event.name != "hook.subagent_stop"
  worked: { expr: len(authored("next")) + order.commits_made > 0, message: "{{ no_work }}" }
  task_checked: { expr: own_check_passes, message: "The task's {{ task.method }} check fails." }
  tier1_current: fresh(check_file) and agreed.kept and len(task.open) == 0
  acceptable:
    expr: result == "partial" and tier1_current and tier2.written
    message: Only a partial result about the work as it is now can be accepted. Reply "retry" or "replan".

actions:
  amend_plan: [agreed.note_change, agreed.bind, paths.bind]
  drop_task: [agreed.note_change, task.read_progress]
  end_task: [paths.note_strays, task.note_unproven, task.announce]
  note_late_tests:
    - note: [{ if: len(late_tests) > 0, text: "Edited after the task's tests had passed: {{ list_of(late_tests) }}" }]

let:
  stopped: event.name == "hook.stop"
  result: records.result # the worse of the two tiers
  work_since: [{ if: len(task.in_hand) > 0, text: next }, { text: agree }]
  strategy: [{ if: task.strongest == "eval" and not has_eval, text: spec-check }, { text: "{{ task.strongest }}" }]
  own_check_passes:
    - { if: task.method == "eval" and has_eval, value: evals.ok }
    - value: task.method == "none" or spec_ready
  # What fails tier 1, apart from the tests and `checks`.
  fault:
    - { if: strategy == "eval" and not evals.ok, text: "the eval failed\n{{ evals.tail }}" }
    - { if: strategy == "spec-check" and not spec_ready, text: "{{ spec_file }} no longer passes the spec gate" }
    - { if: agreed.altered, text: the spec or the plan is not as it was agreed }
    - { if: not paths.kept_to, text: "changed outside the plan's paths: {{ paths.strays }}" }
    - { if: broken_rules() != "", text: "the work breaks the project's rules\n{{ broken_rules() }}" }
    - { if: not commits.committed, text: "not committed. {{ commits.order }}" }

  what_fails: [{ if: not stopped, text: "\n{{ tier1.problem }}" }] # a refused stop says it already

  closed_files:
    - { if: risks.waiting, value: '["**"]' }
    - { if: may_reach_folder, value: "[check_file, progress_file, gate_file, summary_file]" } # flowgate's records
    - value: "[]"
  # A tested task is reopened only to meet its verification, or to put a stray change back.
  open_in_close: [{ if: task.verified, value: "concat(paths.beyond, [params.dir])" }, { value: paths.writable }]
  late_tests: within(authored("close"), test_files())
  # The verifier may clear away what a trial of the program left. The main agent may take the person's changes.
  open_in_review:
    - { if: len(event.writes) == 0, value: "[]" }
    - { if: tier2.by_verifier, value: authored("review") }
    - value: concat([spec_file, plan_file], authored("review"))
  delicate_files:
    - { if: secrets.in_call, value: event.writes }
    - { if: may_reach_folder, value: "[state_file, roadmap_file]" }
    - value: "[]"

  assignment:
    - { if: task.id != "rework", text: "{{ task.title }}" }
    - { if: tier1.status == "fail" or not params.review, text: "Rework: mend what {{ check_file }} reports." }
    - text: "Rework: mend what {{ check_file }} and {{ review_file }} report."
  no_work: { text: "Nothing has changed for this task. If it needs no file changed, run `flowgate fire unchanged`." }
  how_to_do:
    all:
      - "{{ assignment }} {{ paths.rule }}"
      - { if: event.agent == "", text: You may hand this one task to the executor subagent. }
      - [{ if: task.test_first, text: "{{ order.advice }}" }, { text: "{{ task.advice }}" }]
      - "{{ task.how_to_verify }}"
      - if: event.name == "hook.prompt"
        text: If the person now wants more or less, first edit the spec and the plan; a new task goes last.

use:
  secrets: secrets
  commits: { module: commit-rules, with: { required: "{{ params.commit }}", since: "{{ work_since }}" } }
  tier2: { module: review, with: { required: "{{ params.review }}", file: "{{ review_file }}" } }
  agreed:
    module: agreed-plan
    with: { terms: "{{ terms }}", files: "{{ [spec_file, plan_file] }}", dir: "{{ params.dir }}",
            phase: "{{ params.phase }}", since: plan }
  task:
    module: plan-tasks
    with: { tasks: "{{ tasks }}", strategies: "{{ strategies }}", file: "{{ plan_file }}",
            progress: "{{ progress_file }}", agreed: "{{ agreed.terms }}", commit: "{{ params.commit }}",
            has_eval: "{{ has_eval }}" }
  risks:
    module: risk-gates
    with: { plan: "{{ plan_file }}", task: "{{ task.id }}", phase: "{{ params.phase }}", record: "{{ gate_file }}" }
  paths:
    module: task-paths
    with: { tasks: "{{ task.bounds }}", task: "{{ map(task.in_hand, .id) }}", dir: "{{ params.dir }}",
            since: "{{ work_since }}" }
  order:
    module: task-commits
    with: { required: "{{ params.commit }}", tasks: "{{ tasks }}", task: "{{ task.id }}",
            check_failed: "{{ not tier1.holds }}" }
  tier1:
    module: phase-check
    with: { file: "{{ check_file }}", phase: "{{ params.phase }}", id: "{{ params.id }}", plan: "{{ plan_file }}",
            strategies: "{{ strategies }}", strategy: "{{ strategy }}", retries: "{{ params.retries }}",
            checks: "{{ params.checks }}", commit: "{{ params.commit }}", fault: "{{ fault }}",
            gaps: "{{ order.gaps }}", strays: "{{ paths.beyond }}", obstacle: "{{ python_warning }}",
            baseline_due: "{{ len(agreed.terms) == 0 }}", refactoring: "{{ task.is_refactoring }}" }
  records:
    module: se-records
    with: { phase: "{{ params.phase }}", tasks: "{{ tasks }}", task: "{{ task.id }}", done: "{{ task.done }}",
            strategy: "{{ strategy }}", test_first: "{{ tier1.test_first }}", tier1: "{{ tier1.status }}",
            tier2: "{{ tier2.status }}", review_reasons: "{{ tier2.reasons }}", review_findings: "{{ tier2.findings }}",
            check: "{{ check_file }}", progress: "{{ progress_file }}", summary: "{{ summary_file }}",
            roadmap: "{{ roadmap_file }}", listed: "{{ listed }}", state: "{{ state_file }}",
            standing: "{{ toPairs(standing) }}" }
