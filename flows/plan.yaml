version: 1
name: plan
description: Plan long work in phases, get the plan approved, then work each phase's checklist.

params:
  dir: { default: .plan, description: The plan's folder. }
  overview_lines: { default: 25, description: The most lines that overview.md may have. }
  spec_lines: { default: 60, description: The most lines that a phase's spec.md may have. }
  run_tests: { default: false, description: End a phase only when the test suite passes. }
  no_worse: { default: false, description: End a phase only when the tests are no worse than before the work. }
  checks: { default: [], names: commands, description: Commands of the config that must pass at the end of each phase. }
  nudge_every: { default: 3, description: Edits without a tick between nudges to tick. }
  attempts: { default: 3, description: Failures of one command after which the next goes to the person. }
vars:
  inherited: { type: bool, default: "{{ overview.exists }}" } # a plan was here, and the person has not ruled on it
  phase: "" # the one being worked on, whatever the overview is made to say
  edits: 0 # since the last tick
artifacts: ["{{ params.dir }}/**"]

use:
  phases: { module: plan-phases, with: { dir: "{{ params.dir }}", current: "{{ vars.phase }}" } }
  draft:
    module: plan-draft
    with:
      dir: "{{ params.dir }}"
      overview_lines: "{{ params.overview_lines }}"
      spec_lines: "{{ params.spec_lines }}"
      left: "{{ phases.left }}"
      first: "{{ not phases.ever_agreed }}"
  accepted: { module: accepted-plan, with: { dir: "{{ params.dir }}", left: "{{ phases.left }}" } }
  retries:
    module: plan-retries
    with: { most: "{{ params.attempts }}", log: "{{ params.dir }}/errors.md", spec: "{{ here }}/spec.md" }
  checks: { module: checks, with: { names: "{{ params.checks }}" } }
  suite: { module: tests-no-worse, with: { writes: "{{ work(event.writes) }}" } }

events:
  approve: { by: human, assent: true, phrases: [approve, approved, lgtm, go ahead] }
  approve_anyway: { by: human, phrases: [approve anyway], description: accept changes made before approval }
  continue: { by: human, description: go on with this plan }
  discard: { by: human, description: delete this plan and write a new one }
  drop: { by: human, description: accept a shorter plan }
  waive: { by: human, description: accept the tests as they are }

initial: look
states:
  look:
    always:
      - { label: the person has just said "continue", if: begun and says_continue, to: resume }
      - { label: a plan is under way, if: begun or len(overview.problems) > 0, to: found }
      - { label: no plan has been begun, to: draft }

  found:
    instructions: |
      {{ params.dir }} already holds a plan, with {{ overview.done }} of {{ overview.total }} phases ticked.
      Change nothing yet. Show the person where it stands, ask them to reply "continue" or "discard", and stop.

      {{ doc(overview_path).text }}
    allow: { write: [] }
    on:
      continue: resume
      approve: resume
      discard: clear
      hook.plan_accepted: { label: the old plan is finished, if: accepted.fits, to: draft, forward: true }

  resume:
    enter: [record_ruling]
    always:
      - { label: the plan can be worked, if: draft.workable, to: agreed }
      - { label: it is finished or lacks files, do: [say: "{{ draft.advice }}"], to: draft }

  clear:
    enter: [record_ruling, note: "Discarded: the earlier plan in {{ params.dir }}"]
    instructions: >-
      The person has discarded the old plan. Delete overview.md, decisions.md, errors.md and phases/
      from {{ params.dir }}, and nothing else.
    stop: block
    allow: { write: ["{{ params.dir }}"] }
    always: { label: the old plan is gone, if: not overview.exists and not exists(folders + "*/*"), to: draft }

  draft:
    instructions:
      all:
        - "Plan the work before doing any: read what you need, and write only in {{ params.dir }}."
        - - { if: vars.inherited, text: "Keep what is already there, unless the person replies \"discard\".\n" }
          - { if: exists(params.dir), text: "Keep what is already there.\n" }
        - "\n{{ draft.format }}\n\n"
        - >
          Then show the person the overview and each phase's scope, ask them to reply "approve", and stop. Revise until
          they do.
        - if: len(phases.left) == 0
          text: In the host's plan mode, plan there instead. A plan accepted there is approved, so just begin on it.
    # A plan is written file by file, so what it lacks is first said at a stop.
    remind: [{ if: run.refusals > 0 and overview.exists and not draft.ready, text: "{{ draft.advice }}" }]
    allow: { write: ["{{ params.dir }}", "{{ draft.early_edits }}"] }
    confirm: { shell: ["{{ ways_to_lose_a_plan }}"] }
    on:
      hook.stop: { require: [fit_to_show] }
      continue: { label: the person keeps the old plan, if: vars.inherited, require: [draft.no_early_work], to: resume }
      discard: { label: the person discards the old plan, if: vars.inherited, to: clear }
      approve: { require: [draft.ready, draft.no_early_work], to: agreed }
      approve_anyway: { require: [draft.ready], do: [draft.note_early_work], to: agreed }
      hook.plan_accepted:
        - label: no other phase awaits approval
          if: accepted.fits
          require: [draft.no_early_work]
          do: [accepted.adopt]
          to: agreed
        - do: [say: "That approves nothing in {{ params.dir }}. Make those files say what was accepted, and ask again."]

  agreed:
    enter: [record_ruling, set: { phase: "" }, phases.agree]
    always: { to: next }

  # Ticks the phase that has ended and picks the first that is left.
  next:
    enter:
      - phases.mark_complete
      - phases.note_reworded
      # At the last stop only the person would hear it.
      - say:
          - if: vars.phase != "" and (len(phases.left) > 0 or event.name != "hook.stop")
            text: Phase {{ vars.phase }} is complete. Add what you learned to {{ params.dir }}/decisions.md.
    always:
      - { label: no phase is left, if: len(phases.left) == 0, to: done }
      - label: the next phase is new
        if: not phases.next_is_agreed
        do: [say: "Phase {{ phases.left[0] }} was added after the approval, and needs one of its own."]
        to: draft
      - label: a phase is next
        do: [set: { phase: "{{ phases.left[0] }}" }, restart_counts, phases.mark_begun]
        to: work

  work:
    instructions:
      all:
        - >
          Do phase {{ vars.phase }}. Take its checklist in order, and tick each item (`- [x]`) in
          {{ here }}/checklist.md as soon as it is done and checked. Add items if you need to; remove none.
        - >
          Leave the overview's phase lines to flowgate, which keeps them up to date and hands you the next phase
          {{ when_it_ends }}.
        - |
          Log choices in {{ params.dir }}/decisions.md, and errors with their cause in {{ params.dir }}/errors.md.
        # On a tool call, such as the first after an approval, the overview comes as the reminder.
        - if: event.tool == "" and event.name not in ["approve", "approve_anyway", "hook.plan_accepted"]
          text: "\n--- overview.md\n{{ doc(overview_path).text }}\n"
        - |
          --- checklist.md
          {{ doc(here + "/checklist.md").text }}
          --- spec.md
          {{ doc(here + "/spec.md").text }}
    remind:
      all:
        - "{{ doc(overview_path).text }}\n"
        - if: doc(overview_path).lines > params.overview_lines
          text: "(Shorten the overview: move history to the logs.)"
    stop: go_on
    always:
      - { label: an item was added, if: phases.has_grown, do: [phases.agree_to_growth] }
      - { label: the last item is ticked, if: phase_done and not ends_at_a_stop, to: next }
      - { label: the overview is out of date, if: phases.line_is_stale, do: [phases.mend_line, restart_counts] }
    on:
      hook.stop:
        require: [phases.readable, phases.none_dropped, phases.items_kept, phases.all_ticked, tests_hold, checks.pass]
        to: next
      hook.before_tool:
        { label: a call writes, if: params.no_worse and len(event.writes) > 0, require: [suite.have_baseline] }
      waive: { label: the tests are compared, if: params.no_worse, do: [suite.waive] }
      drop: { require: [phases.readable], do: [phases.note_dropped], to: agreed }
      hook.after_tool:
        - label: a command keeps failing
          if: retries.used_up
          do: [notify: "`{{ retries.line }}` keeps failing, so the agent will ask you how to go on."]
          to: stuck
        - { label: a command fails, if: retries.failed, do: [retries.advise] }
        - { label: it passes again, if: retries.recovered, do: [retries.forgive] }
        - label: a work file is edited
          if: not event.failed and len(outside(event.writes, params.dir)) > 0
          do: [nudge]

  stuck:
    instructions: >-
      The same command has failed too often to try again. Log the attempts in {{ params.dir }}/errors.md.
      Then tell the person what fails, what you tried and what you would try next, ask how to go on, and stop.
    allow: { write: ["{{ params.dir }}"] }
    on:
      hook.prompt: { do: [retries.reset], to: work }

  done: { final: pass }

invariants:
  - { reach: work, only_via: agreed }
  - { reach: done, only_via: agreed }

guards:
  begun: any(overview.items, .status != "pending")
  fit_to_show: # It costs one stop at most, since the agent may need to ask a question first.
    { expr: run.refusals > 0 or not is_drafted or draft.ready, message: "{{ draft.advice }}" }
  is_drafted: len(phases.left) > 0 or overview.exists and not overview.complete
  says_continue: event.name == "hook.prompt" and lower(trim(event.text, " \t\r\n.!")) == "continue"
  phase_done: phases.readable and phases.none_dropped and phases.items_kept and phases.all_ticked
  tests_hold: "tests_pass and (params.no_worse ? suite.no_worse and suite.none_lost : true)"
  tests_pass:
    expr: not params.run_tests or tests().status == "passed"
    message: A phase ends only when the tests pass.

actions:
  record_ruling: [set: { inherited: false }]
  restart_counts: [set: { edits: 0 }, retries.reset]
  nudge:
    - set: { edits: "{{ vars.edits + 1 }}" }
    - say:
        - if: vars.edits % max(params.nudge_every, 1) == 0
          text: If that finished an item, tick it in {{ here }}/checklist.md.

let:
  overview_path: params.dir + "/overview.md"
  overview: phases(overview_path)
  folders: params.dir + "/phases/"
  here: folders + vars.phase
  ways_to_lose_a_plan: [{ if: vars.inherited, value: '["rm", "mv"]' }, value: "[]"]
  # Commands are run only at a stop.
  ends_at_a_stop: params.run_tests or len(params.checks) > 0 or params.no_worse and len(authored()) > 0
  when_it_ends:
    - { if: params.no_worse, text: when you stop with every item ticked and nothing broken }
    - { if: not ends_at_a_stop, text: at the last tick }
    - { if: len(params.checks) == 0, text: when you stop with every item ticked and the tests passing }
    - { if: not params.run_tests, text: when you stop with every item ticked and the checks passing }
    - text: when you stop with every item ticked and the tests and checks passing
