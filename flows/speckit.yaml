version: 1
name: speckit
description: Drive a spec-kit feature by tests, from the stack profile to the verifier's verdict.

params:
  feature: { default: "", description: "A feature's name or folder; by default the one that spec-kit points at." }
  begin: { default: auto, values: [auto, setup, plan, run, verify], description: "The first stage, or by the files." }
  end: { default: verify, values: [setup, plan, run, verify], description: The last stage. }
  sweep: { default: false, description: Only report how each feature stands. }
  refresh: { default: false, description: "Derive the test list again, or with begin=setup the profile." }
  stack: { default: "", description: Stands in for the profile's default stack. }
  subtree: { default: "", description: "setup: look only at this folder." }
  constitution: { default: ask, values: [ask, skip, only], description: "setup: propose a test-first principle." }
  loop: { default: outside-in, values: [outside-in, outer-only, inside-out], description: "plan: what to derive." }
  tasks: { default: true, description: Keep tasks.md in step. }
  ids: { type: list, default: [], description: "run: only these behaviors, in this order." }
  next: { default: false, description: "run: one cycle." }
  outer: { default: false, description: "run: open or close one acceptance behavior." }
  resume: { default: false, description: "run: only what was left RED or GREEN." }
  tcr: { default: false, description: "run: green commits, and red discards the change." }
  commit: { default: true, description: "run: each behavior is committed." }
  checks: { default: [], names: commands, description: Commands of the config that must pass. }
  review: { default: true, description: "verify: with false there is no verifier, and the receipt says so." }
  quick: { default: false, description: "verify: no mutants, so partial at best." }
  deep: { default: false, description: "verify: mutants in every changed file." }
  branch: { default: false, description: "verify: all that the branch changed." }
  support:
    default: ["**/{test,tests,__tests__,testdata}/**", "**/conftest.py"]
    description: Files that count as tests besides the profile's test_glob and helpers.
vars:
  dir: "" # the feature's folder, fixed once found
  planned: '{{ params.begin != "plan" and not (params.refresh and params.begin == "auto") }}'
  checked: false # the checks have passed since the last cycle

events:
  check: { description: "have the work checked now, without stopping" }
  approve: { by: human, description: accept what you were asked about }
include: [ask-first]
deny: { shell: [git push] }
confirm: { write: [.specify/memory/constitution.md] }

initial: route
states:
  # The stages are setup, plan, run and verify. Each returns here, so a run starts from whatever the files say.
  route:
    instructions: Mend the file that flowgate could not read.
    stop: block
    enter: [queue.unassign]
    always:
      - { label: only a sweep was asked for, if: params.sweep, do: [feature.sweep], to: done }
      - { label: a stack is not proved, if: not stack.has_default or len(stack.unproved) > 0, to: setup }
      - { label: a command is new, if: not stack.approved, to: consent }
      - { label: only setup was asked for, if: params.end == "setup", to: done }
      - { label: no feature is selected, if: vars.dir == "" and not feature.found, to: locate }
      - { label: the feature is found, if: vars.dir == "", do: [set: { dir: "{{ feature.folder }}" }], to: route }
      - { label: the list cannot be read, if: len(list.problems) > 0, to: mend }
      - { label: the list is first read, if: not list.adopted, do: [list.adopt], to: route }
      - { label: a behavior was given up, if: len(list.given_up) > 0, to: agree }
      - { label: the run begins at verify, if: params.begin == "verify" and list.found, to: verify }
      - { label: the list needs planning, if: not vars.planned or not list.found or not list.placed, to: plan }
      - { label: the params cannot be met, if: bad_params != "", do: [note: "{{ bad_params }}"], to: failed }
      - { label: a row is done without proof, if: len(list.claimed) > 0, do: [list.reopen_claimed], to: route }
      - { label: a task is finished, if: tasks.any_due, do: [tasks.tick], to: route }
      - { label: another stack is next, if: stack.is_wrong, do: [stack.switch, baseline.forget], to: route }
      - { label: the suite has not run, if: baseline.result == "", to: baseline }
      - { label: only the plan was asked for, if: params.end == "plan", do: [list.note_uncovered], to: done }
      - { label: a task is ticked early, if: tasks.any_ahead, do: [tasks.untick], to: route }
      - { label: the suite is red or all is blocked, if: baseline.result != "green" or queue.stuck, to: halted }
      - { label: a behavior is next, if: queue.next != "", do: [queue.take_next, list.remember], to: run }
      - { label: the checks are due, if: len(params.checks) > 0 and not vars.checked, to: checks }
      - { label: behaviors are left open, if: len(list.owed) > 0, do: [note_still_open], to: partial }
      - { label: only the loop was asked for, if: params.end == "run", do: [name_the_rest], to: done }
      - { label: every behavior is proven, to: verify }

  setup:
    instructions:
      all:
        - - { if: params.constitution == "only" or stack.just_approved, text: Leave as it is }
          - { if: params.refresh, text: "Work out afresh, and report what changed in," }
          - text: Write
        - "{{ profile_path }}: how the tests"
        - { if: params.subtree != "", text: "of {{ params.subtree }}" }
        - "are run. Install nothing, and change no other file. {{ feature.template }}\n{{ stack.format }}"
        - if: params.constitution != "skip"
          text: "If .specify/memory/constitution.md has no test-first principle, propose one; the person decides.\n"
        - When you stop or check, flowgate has the person approve any new command, and then tries one stack.
        - { if: len(stack.unproved) > 0, text: "(next: {{ stack.name }})" }
    stop: block
    allow: { write: ["{{ profile_if_open }}", "{{ constitution_if_open }}"] }
    on:
      hook.stop or check:
        - { label: a command is new, if: not stack.approved, require: [profile_is_written], to: consent }
        - { label: the stack works, require: [profile_is_written, stack.commands_work], do: [accept_stack], to: route }
      approve: { do: [code.note_accepted], to: setup }

  consent:
    instructions: flowgate runs the commands of {{ profile_path }} only once the person approves them. Say so, and stop.
    allow: { write: ["{{ profile_path }}"] }
    enter: [stack.ask]
    always: { label: the commands have changed, if: stack.asks_for_other, to: route }
    on: { approve: { do: [stack.approve], to: route } }

  plan:
    instructions:
      all:
        - From the spec and plan in {{ vars.dir }},
        - [{ if: list.found, text: update }, text: write]
        - "{{ list_path }}. No tests or source yet. {{ feature.template }}\n{{ list.format }}\n{{ tasks.how_to_tag }}"
    stop: block
    allow: { write: ["{{ list_path }}", "{{ tasks_if_open }}", "{{ vars.dir }}/spec.md"] }
    confirm: { write: ["{{ vars.dir }}/spec.md"] }
    enter: [tasks.remember]
    on:
      hook.stop or check: { label: the list is complete, require: [plan_is_complete], do: [accept_plan], to: route }
      approve:
        - { label: the person accepts changed code, if: not code.untouched, do: [code.note_accepted], to: plan }
        - { require: [plan_is_complete], do: [accept_plan], to: route }

  baseline: { enter: [baseline.take], always: { label: the suite has run, to: route } }

  run:
    instructions:
      all:
        - >
          Take the behaviors of {{ list_path }} one at a time, as flowgate hands them over. It runs the tests, sets each
          state, keeps the cycle log and ticks the tasks, so leave those to it. Add a row for any behavior that you
          discover. Never weaken, skip or delete a test. If a requirement is ambiguous or impossible, or a service or
          credential is missing, set the row to `BLOCKED: why`. {{ feature.template }}
        - if: len(stack.names) > 1
          text: The stack is {{ stack.name }}; for another, first put its test in the row's test cell.
    deny: { write: ["{{ log_path }}", "{{ report_path }}", "{{ profile_path }}"] }
    enter: [set: { checked: false }]
    flow: speckit-cycle
    with:
      { id: "{{ queue.current }}", dir: "{{ vars.dir }}", stays_red: "{{ queue.waits_for_units }}",
        cwd: "{{ stack.settings.cwd }}", suite: "{{ stack.settings.suite }}", single: "{{ stack.single }}",
        test_glob: "{{ stack.settings.globs }}", other_glob: "{{ stack.other_globs }}",
        support: "{{ concat(params.support, stack.settings.helpers) }}", inline: "{{ stack.settings.inline_tests }}",
        excused: "{{ queue.other_tests }}", passing: "{{ baseline.passing }}", commit: "{{ params.commit }}",
        tcr: "{{ params.tcr }}", earlier: "{{ without(authorship().uncommitted, authorship().shared) }}" }
    on:
      hook.after_tool: { label: a task is ticked early, if: tasks.just_ticked_early, do: [tasks.untick] }
      flow.pass: { do: [list.mark_proven, baseline.carry_over, queue.count_cycle], to: route }
      flow.partial: { do: [queue.count_if_begun], to: route }

  checks:
    instructions: Make the checks pass ({{ list_of(params.checks) }}) and change no behavior. Then stop or check.
    stop: block
    deny: { write: ["{{ log_path }}", "{{ report_path }}", "{{ profile_path }}"] }
    enter: [set: { checked: "{{ checks.pass }}" }]
    always:
      - { label: the checks pass, if: vars.checked, to: route }
      - { label: a command has changed, if: not stack.approved, do: [stack.note_changed], to: consent }
    on:
      hook.stop or check: { require: [checks_are_met], do: [set: { checked: true }] }

  verify:
    instructions:
      all:
        - Have the `verifier` subagent audit
        - [{ if: params.branch, text: "all that this branch changed," }, text: "{{ vars.dir }},"]
        - "then stop or check. {{ feature.template }}\n{{ audit.brief }}"
    stop: go_on
    allow: { write: ["{{ open_in_review }}"] }
    deny: { write: ["{{ list_path }}", "{{ log_path }}", "{{ profile_path }}"], shell: [git commit] }
    enter: [review.ask, review.begin, tasks.remember]
    always:
      - { label: a command has changed, if: not stack.approved, do: [stack.note_changed], to: consent }
      - { label: no review is wanted, if: not params.review, to: judge }
    on:
      # Anyone may put back a mutant that was left behind.
      hook.before_tool:
        label: an untouched file is written
        if: len(event.writes) > 0 and len(outside(event.writes, authored("verify"))) > 0
        require: [review.by_verifier]
      hook.subagent_start: { label: the verifier begins, if: review.by_verifier, do: [review.begin] }
      hook.after_tool: { label: it reads or reports, if: review.at_work, do: [review.watch] }
      hook.subagent_stop: { label: it ends, if: review.by_verifier, require: [review_is_in], do: [review.seal] }
      hook.stop or check: { label: the review is in, require: [review_is_in], to: judge }
      approve:
        - { label: the person accepts changed code, if: not code.untouched, do: [code.note_accepted], to: verify }
        - { require: [review_is_in], to: judge }

  judge:
    enter: [audit.take, mutation.take, review.grade, note_review, name_the_rest]
    always:
      - { label: there are findings to remedy, if: tasks.can_remedy, do: [tasks.add_remedies] }
      - { label: the audit or the review fails, if: len(audit.faults) > 0 or review.status == "fail", to: failed }
      - { label: the evidence has gaps, if: review.status == "partial" or len(mutation.gaps) > 0, to: partial }
      - { label: all is well, to: done }

  # The run waits in these four until something is put right.
  locate:
    instructions: "{{ feature.how_to_select }}"
    allow: { write: [.specify/feature.json] }
    always: { label: a feature is selected, if: feature.found, to: route }
  mend:
    instructions: "Mend these lines, and change no behavior's meaning or state:\n{{ join(list.problems, '\\n') }}"
    stop: block
    allow: { write: ["{{ list_path }}"] }
    always: { label: the list can be read, if: len(list.problems) == 0, to: route }
  agree:
    instructions: >-
      {{ join(list.given_up, ", ") }} left {{ list_path }} or became DROPPED. Put that back, or tell the person why and
      stop: only they can give up a behavior.
    allow: { write: ["{{ list_path }}"] }
    always: { label: the behavior is back, if: len(list.given_up) == 0, to: route }
    on: { approve: { do: [list.agree_to_drop, baseline.forget], to: route } }
  halted:
    instructions:
      all:
        - - if: baseline.result == "green"
            text: "Blocked: {{ join(queue.blocked, '; ') }}. Once that is settled, set the row to PENDING."
          - text: >-
              The loop needs a green suite, and `{{ stack.settings.suite }}` gave {{ baseline.result }}. If that is an
              open behavior's test, put it in the row's test cell.
        - Otherwise report this to the person and stop.
    confirm: { write: ["{{ outside(event.writes, list_path) }}"] }
    enter:
      - notify:
          - { if: baseline.result == "green", text: "speckit has halted: blocked on {{ join(queue.blocked, '; ') }}" }
          - text: "speckit has halted: the suite gave {{ baseline.result }}"
    on:
      hook.stop: { label: it is settled, if: is_settled, do: [baseline.forget], to: route }
      check: { do: [baseline.forget], to: route }

  done: { final: pass }
  partial: { final: partial }
  failed: { final: fail }

invariants: [{ reach: judge, only_via: verify }]

guards:
  profile_is_written: stack.has_profile and code.untouched
  plan_is_complete: code.untouched and list.covers_spec and tasks.kept and tasks.linked
  checks_are_met: stack.approved and checks.pass and baseline.still_green and commits.committed
  review_is_in: stack.approved and code.untouched and review.signed and audit.has_verdict
  is_settled: not stack.approved or not queue.stuck and baseline.green_now # route asks about a new command

actions:
  name_the_rest: [list.note_uncovered, tasks.hand_over]
  accept_stack: [stack.mark_proved, baseline.forget]
  accept_plan: [set: { planned: true }, tasks.forget, list.accept_refresh]
  note_still_open: [note: "Still open: {{ join(list.owed, ', ') }}"]
  note_review: [note: "{{ join(review.reasons, '; ') }}"]

artifacts: [.specify, "{{ feature_files }}"]
progress: [{ if: list.progress != "", text: "{{ vars.dir }}: {{ list.progress }}" }]

let:
  profile_path: { text: .specify/memory/tdd-profile.md }
  list_path: project_path(vars.dir + "/tdd/test-list.md")
  log_path: project_path(vars.dir + "/tdd/cycle-log.md")
  report_path: project_path(vars.dir + "/tdd/verification.md")
  tasks_path: project_path(vars.dir + "/tasks.md")
  feature_files: [{ if: vars.dir == "", value: "[]" }, value: '[vars.dir + "/tdd", vars.dir + "/*.md"]']
  profile_if_open: [{ if: params.constitution != "only" or not stack.has_profile, text: "{{ profile_path }}" }]
  constitution_if_open: [{ if: params.constitution != "skip", text: .specify/memory/constitution.md }]
  tasks_if_open: [{ if: params.tasks, text: "{{ tasks_path }}" }]
  open_in_review: [{ if: review.by_verifier, value: '["**"]' }, value: authored("verify")]
  bad_params:
    - { if: params.tcr and not git().exists, text: tcr needs a git repository. }
    - { if: len(queue.unknown) > 0, text: "{{ list_path }} has no {{ join(queue.unknown, ', ') }}." }

use:
  code: hands-off
  feature: { module: speckit-feature, with: { name: "{{ params.feature }}" } }
  checks: { module: checks, with: { names: "{{ params.checks }}" } }
  commits: { module: commit-rules, with: { required: "{{ params.commit }}", since: checks } }
  review: { module: review, with: { required: "{{ params.review }}", file: "{{ report_path }}", state: verify } }
  stack:
    module: speckit-stack
    with: { profile: "{{ profile_path }}", list: "{{ list_path }}", next: "{{ queue.next }}",
            outer: "{{ queue.is_outer }}", preferred: "{{ params.stack }}",
            prove_again: "{{ params.begin == 'setup' }}" }
  list:
    module: speckit-list
    with: { path: "{{ list_path }}", log: "{{ log_path }}", spec: "{{ vars.dir }}/spec.md", loop: "{{ params.loop }}",
            folders: "{{ stack.folders }}", current: "{{ queue.current }}", refresh: "{{ params.refresh }}" }
  queue:
    module: speckit-queue
    with: { list: "{{ list_path }}", owed: "{{ list.owed }}", ids: "{{ params.ids }}", outer: "{{ params.outer }}",
            once: "{{ params.next or params.outer }}", resume: "{{ params.resume }}" }
  tasks:
    module: speckit-tasks
    with: { path: "{{ tasks_path }}", in_step: "{{ params.tasks }}", ids: "{{ list.ids }}", owed: "{{ list.owed }}",
            proven: "{{ list.proven }}",
            remedies: '{{ concat(audit.faults, map(filter(review.findings, .severity != "nit"), .text)) }}' }
  baseline:
    module: speckit-baseline
    with: { suite: "{{ stack.settings.suite }}", cwd: "{{ stack.settings.cwd }}", log: "{{ log_path }}",
            excused: "{{ queue.other_tests }}", open_files: "{{ queue.open_files }}" }
  audit:
    module: speckit-audit
    with: { list: "{{ list_path }}", log: "{{ log_path }}", report: "{{ report_path }}", profile: "{{ profile_path }}",
            owed: "{{ list.owed }}", given_up: "{{ list.given_up }}", written: "{{ list.written }}",
            early_ticks: "{{ map(tasks.ahead, .text) }}", checks: "{{ params.checks }}", in_use: "{{ stack.in_list }}",
            stacks: "{{ toPairs(stack.of_behavior) }}",
            mutants: [{ if: params.quick, text: none }, { if: params.deep, text: all }, text: some] }
  mutation:
    module: speckit-mutation
    with: { quick: "{{ params.quick }}", profile: "{{ profile_path }}", stacks: "{{ stack.in_list }}",
            log: "{{ log_path }}", support: "{{ params.support }}", reviewed: "{{ params.review }}" }
