version: 1
name: triage
description: Send each request down the flow that fits it. A question costs nothing.
extends: guardrails

progress: >-
  {{ roadmap.total == 0 ? "" : "Roadmap: " + string(roadmap.done) + " of " + string(roadmap.total) + " phases done"
     + (len(roadmap.open) == 0 ? "." : "; now phase " + roadmap.current.id + ", " + roadmap.current.title + ".") }}

vars:
  commit: true
  mechanical: false

# Nothing here runs a test, and the project is looked at only after a call that may write. So a question leaves no trace.
let:
  roadmap: phases(".se/roadmap.md")
  said: lower(trim(event.text, " \t\r\n.!"))
  most_files: params_of("direct").max_files ?? 3
  choices: >-
    "run `flowgate fire direct` (clear, and at most " + string(most_files) + " files), `flowgate fire chore` (mechanical, of any size), "
    + "`flowgate fire light` (broad or fuzzy) or `flowgate fire full` (both). In doubt go deeper."
guards:
  changes_nothing:
    expr: len(work_writes) == 0
    message: >-
      {{ event.agent == "" ? "Choose a flow before the first edit: " + choices
      : "The main agent has yet to choose a flow. Say in your report what you would change." }}
  has_changed: len(authored()) + len(authorship().elsewhere) > 0
  nothing_changed:
    expr: not has_changed
    message: >-
      {{ join(take(concat(authored(), authorship().elsewhere), 5), ", ") }} changed during your commands, with no flow chosen
      to check that: {{ choices }}
  # A copy of the first release's direct does not see what a script changed before it began.
  direct_is_a_copy: '"strict" not in params_of("direct")'
  says_go_direct: said == "go direct"
  says_go_light: said == "go light"

events:
  direct:
    by: main
    description: "clear and narrow: a testable outcome, a few files, no new module, schema or auth change"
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

on: { flow.pass: done }

initial: classify
states:
  classify:
    instructions: >-
      {{ event.agent != "" ? "" : "Just answer a question. Before you change anything, say in a sentence how you read the
      request, fire one of these, and go on; offer no choice. Direct is for at most " + string(most_files) + " files. In doubt go
      deeper. The person's wish comes first, by its meaning and not by a word: \"just do it\" is direct unless unsafe,
      \"let's think it through\" is full, and both at once are full."
      + (len(roadmap.open) > 0 ? ' "Continue" is full, which takes up phase ' + roadmap.current.id + " of the roadmap." : "") }}
    on:
      hook.before_tool: { if: len(event.writes) > 0, require: [changes_nothing] }
      hook.stop: { if: has_changed, require: [nothing_changed] }
      direct:
        do: &relay_commit
          - set: { commit: "{{ vars.commit and event.data.commit }}" }
          - note: '{{ vars.commit ? "" : "No commit was required: the agent says that you asked for none" }}'
        to: direct
      chore: &chore
        do:
          - set: { commit: "{{ vars.commit and event.data.commit }}", mechanical: true }
          - note: '{{ vars.commit ? "" : "No commit was required: the agent says that you asked for none" }}'
          - note: "No limit on files: the agent calls this work mechanical"
        to: direct
      light: light
      full: full
      plan: plan
      diagnose: diagnose
      roadmap: roadmap

  # The agent's events only lead deeper. A prompt is the person's, and may lead back.
  direct:
    flow: direct
    instructions: "{{ vars.commit ? 'If the person asks for no commit, run `flowgate fire direct commit=false`.' : '' }}"
    with:
      commit: '{{ vars.commit and (params_of("direct").commit ?? true) }}'
      mechanical: "{{ vars.mechanical }}"
      escalate: "run `flowgate fire light`, or `flowgate fire chore` if the work is mechanical"
    on:
      hook.stop:
        - { if: not has_changed, to: done } # nothing is left open for the next request
        - { if: direct_is_a_copy, require: [not test_changes().worse], to: done }
      direct: { if: not event.data.commit, do: *relay_commit, to: direct }
      chore: *chore
      light:
        do: &set_aside [say: "If you have edits of your own so far, set them aside; they come back under a task of the plan."]
        to: light
      full: { do: *set_aside, to: full }
      plan: { do: *set_aside, to: plan }
  light:
    flow: light
    on:
      full: full
      hook.prompt: { if: says_go_direct, to: direct }
  full:
    flow: full
    on:
      hook.prompt:
        - { if: says_go_direct, to: direct }
        - { if: says_go_light, to: light }

  plan: { flow: plan }
  diagnose: { flow: diagnose }
  roadmap: { flow: roadmap }
