version: 1
name: triage
description: Send each request down the flow that fits it. A question costs nothing.
extends: guardrails

params:
  checks: { default: [], names: commands, description: Commands of the config that must pass in every flow. }

vars:
  commit: true
  mechanical: false

events:
  direct:
    by: main
    description: "clear and narrow: a testable outcome, no new module, schema or auth change"
    data: { commit: { default: true, description: "false if the person asked for no commit" } }
  chore:
    by: main
    description: "mechanical, of any size: a rename, a formatter, files to copy"
    data: { commit: { default: true, description: "false if the person asked for no commit" } }
  light: { by: main, description: "clear but broad, or fuzzy but small" }
  full: { by: main, description: "fuzzy and broad, or a whole product" }
  plan: { by: main, description: long work in phases that the person approves first }
  diagnose: { by: main, description: an audit }
  roadmap: { by: main, description: an edit to the roadmap }
  only:
    by: main
    description: one step that the person asks for by itself
    data: { step: { type: string, values: [clarify, spec, decision, risks] } }

use:
  project: { module: se-standing, with: { dir: "{{ se_dir }}" } }

progress:
  all:
    - "{{ project.report }}"
    - if: len(the_plan.open) > 0
      text: "Plan: {{ the_plan.done }} of {{ the_plan.total }} phases done; now {{ the_plan.current.id }}.\n"
    - { if: 'run.state in ["", "classify", "done"]', text: "{{ what_is_next }}" }

on: { flow.pass: done }

initial: classify
states:
  # Nothing here runs a test, and the project is looked at only after a call that may write.
  classify:
    instructions: [{ if: event.agent == "", text: "{{ how_to_choose }}" }]
    on:
      hook.before_tool: { label: a call writes, if: len(event.writes) > 0, require: [changes_nothing] }
      hook.stop: { label: a script changed files, if: has_changed, require: [nothing_changed] }
      direct: { do: [relay_commit], to: direct }
      chore: { do: [relay_commit, lift_file_limit], to: direct }
      light: { do: [set_edits_aside], to: light }
      full: { do: [set_edits_aside], to: full }
      plan: { do: [set_edits_aside], to: plan }
      diagnose: diagnose
      roadmap: roadmap
      only: only
      hook.prompt:
        - { label: '"continue", with a roadmap', if: 'continues == ["full"]', do: [announce], to: full }
        - { label: '"continue", with a plan', if: 'continues == ["plan"]', do: [announce], to: plan }
      hook.plan_accepted: { label: no other plan is under way, if: len(the_plan.open) == 0, to: plan, forward: true }

  # The agent's events only lead deeper. A prompt is the person's, and may lead back.
  direct:
    flow: direct
    instructions:
      - { if: vars.commit, text: "If the person asks for no commit, run `flowgate fire direct commit=false`." }
    with:
      commit: '{{ vars.commit and (params_of("direct").commit ?? true) }}'
      checks: '{{ uniq(concat(params.checks, params_of("direct").checks ?? [])) }}'
      mechanical: "{{ vars.mechanical }}"
      escalate:
        - { if: vars.mechanical, text: "run `flowgate fire light`" }
        - text: "run `flowgate fire light`, or `flowgate fire chore` if the work is mechanical"
    on:
      hook.stop:
        - { label: nothing has changed, if: not has_changed, to: done }
        - { label: direct is an older copy, if: direct_is_a_copy, require: [not test_changes().worse], to: done }
      direct: { label: no commit is wanted, if: not event.data.commit, do: [relay_commit], to: direct }
      chore: { do: [relay_commit, lift_file_limit], to: direct }
      light: { do: [set_edits_aside], to: light }
      full: { do: [set_edits_aside], to: full }
      plan: { do: [set_edits_aside], to: plan }
  light:
    flow: light
    with: { checks: '{{ uniq(concat(params.checks, params_of("light").checks ?? [])) }}' }
    on:
      full: full
      hook.prompt: { label: the person says "go direct", if: says_go_direct, to: direct }
  full:
    flow: full
    with: { checks: '{{ uniq(concat(params.checks, params_of("full").checks ?? [])) }}' }
    on:
      hook.prompt:
        - { label: the person says "go direct", if: says_go_direct, to: direct }
        - { label: the person says "go light", if: says_go_light, to: light }

  plan:
    flow: plan
    with: { no_worse: true, checks: '{{ uniq(concat(params.checks, params_of("plan").checks ?? [])) }}' }
    on:
      hook.prompt: # As a list, an overlay's own transition replaces it and does not inherit its target.
        - { label: the person says "go direct", if: says_go_direct, to: direct }
  diagnose: { flow: diagnose }
  roadmap: { flow: roadmap }
  only: { flow: one-step, with: { step: "{{ event.data.step }}", dir: "{{ se_dir }}" } }

guards:
  changes_nothing:
    expr: len(work_writes) == 0
    message:
      - { if: event.agent == "", text: "Choose a flow before the first edit: {{ choices }}" }
      - text: The main agent has yet to choose a flow. Say in your report what you would change.
  has_changed: len(authored()) + len(authorship().elsewhere) > 0
  nothing_changed:
    expr: not has_changed
    message: >-
      {{ list_of(concat(authored(), authorship().elsewhere)) }} changed during your commands, with no flow chosen
      to check that: {{ choices }}
  says_go_direct: said == "go direct"
  says_go_light: said == "go light"

actions:
  announce: [notify: 'Taking up {{ in_hand }}. If you meant something else, send "flowgate abort".']
  relay_commit:
    - set: { commit: "{{ vars.commit and event.data.commit }}" }
    - note: [{ if: not vars.commit, text: "No commit was required: the agent says that you asked for none" }]
  lift_file_limit:
    - set: { mechanical: true }
    - note: "No limit on files: the agent calls this work mechanical"
  set_edits_aside:
    - say:
        - if: len(authored()) > 0
          text: Undo your own edits so far, to set them aside; they come back under a task of the plan.
    - notify:
        - if: len(authored()) > 0
          text: >-
            The agent chose the flow {{ event.name }}, and its edits so far are untested: {{ list_of(authored()) }}.
            Reply "go direct" if you want them checked as they are.

let:
  se_dir: params_of("full").dir ?? ".se"
  roadmap: phases(se_dir + "/roadmap.md")
  the_plan: phases((params_of("plan").dir ?? ".plan") + "/overview.md")
  # The flows that have work left over.
  unfinished: 'concat(len(roadmap.open) > 0 ? ["full"] : [], len(the_plan.open) > 0 ? ["plan"] : [])'
  continues: [{ if: said == "continue", value: unfinished }, { value: "[]" }]
  in_hand:
    - { if: len(roadmap.open) > 0, text: "phase {{ roadmap.current.id }} of the roadmap" }
    - text: "{{ the_plan.current.id }} of the plan"
  what_is_next:
    - { if: len(unfinished) > 1, text: "Next: the person chooses between the roadmap and the plan." }
    - { if: len(unfinished) > 0, text: 'Next: "continue" takes up {{ in_hand }}.' }
    - { if: roadmap.complete, text: "Next: the full flow adds a milestone." }
  said: lower(trim(event.text, " \t\r\n.!"))
  most_files: params_of("direct").max_files ?? 3
  # A copy of the first release's direct does not see what a script changed before it began.
  direct_is_a_copy: '"strict" not in params_of("direct")'
  how_to_choose:
    all:
      - >-
        Just answer a question. Before you change anything, say in a sentence how you read the request, fire one of
        these, and go on; offer no choice. Direct is for at most {{ most_files }} files. In doubt go deeper. The
        person's wish comes first, by its meaning and not by a word: "just do it" is direct unless unsafe, "let's
        think it through" is full, and both at once are full.
      - "{{ how_to_continue }}"
  how_to_continue:
    - { if: len(unfinished) > 1, text: 'At "continue", ask which: full or plan.' }
    - { if: len(unfinished) > 0, text: '"Continue" is {{ unfinished[0] }}.' }
  choices:
    text: >-
      run `flowgate fire direct` (clear, and at most {{ most_files }} files), `flowgate fire chore` (mechanical, of any
      size), `flowgate fire light` (broad or fuzzy) or `flowgate fire full` (both). In doubt go deeper.
