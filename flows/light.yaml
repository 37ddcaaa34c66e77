version: 1
name: light
description: At most two questions, then one planned and reviewed phase.
extends: se-folder

params:
  phase:
    type: string
    description: The phase's number or slug. By default the next roadmap number, else the agent chooses a slug.
    default: [{ if: roadmap.total > 0, text: "{{ string(max(map(roadmap.items, .number)) + 1) }}" }]
  commit: { default: true, description: Whether each task must be committed. }
  checks:
    type: list
    names: commands
    description: Commands of the config that must pass. By default pdca's.
    default: '{{ params_of("pdca").checks ?? [] }}'
  review:
    type: bool
    description: With false the work is not reviewed, and the receipt says so. By default pdca's.
    default: '{{ params_of("pdca").review ?? true }}'
vars:
  phase: ""

use:
  questions: questions

events:
  approve: { by: human, assent: true, description: go on with the spec that is there }

always: [{ label: the folder is new, if: se.is_new, do: [se.ignore] }]

initial: clarify
states:
  clarify:
    instructions:
      all:
        - This is one planned phase. Ask the person at most two questions, and only ones whose answer changes the
          implementation; a third unknown makes it a job for the full flow. Then write
        - - { if: params.phase == "", text: "{{ file_to_write }}, with a new kebab-case SLUG:" }
          - text: "{{ file_to_write }}:"
        - >-
          `# Title`, `## Goal`, `## Acceptance Criteria` (2-10 bullets, each something that can be observed) and
          `## Out of Scope`. The plan comes next, and code after that.
        - { if: questions.asked >= 2, text: You have had your two questions. }
        - if: len(planned) == 1
          text: >-
            {{ planned[0].file }} is planned already: a stop takes it up. If this is other work, write your spec first.
    allow: { write: ["{{ first_file }}", "{{ params.dir }}/phases/*/plan.md", "{{ state_file }}"] }
    # Nothing is overwritten unasked.
    confirm: { write: ['{{ files(first_file, params.dir + "/phases/*/plan.md", state_file) }}'] }
    always: { label: the spec is written, if: at_work and spec_begun, to: list }
    on:
      hook.before_tool:
        - { label: the work begins on a spec, if: writes_code and spec_begun, to: list }
        - { label: it is about to ask, if: questions.in_call > 0, require: [two_questions] }
      hook.stop or hook.after_tool: { label: it asks, if: questions.asks, do: [questions.count] }
      approve: { require: [spec_begun], to: list }

  list: # a roadmap gets the phase, so that no later one takes its number
    enter:
      - set: { phase: "{{ chosen[0].id }}" }
      # pdca answers only for what is done once it has begun.
      - note: [{ if: len(authored()) > 0, text: "Changed before the plan was agreed: {{ list_of(authored(), 10) }}" }]
    always:
      - label: the roadmap lacks the phase
        if: roadmap.total > 0 and vars.phase matches "^[0-9]+$" and none(roadmap.items, .id == vars.phase)
        do: [add_to_roadmap]
        to: phase
      - to: phase

  phase:
    flow: pdca
    with:
      phase: "{{ vars.phase }}"
      dir: "{{ params.dir }}"
      commit: "{{ params.commit }}"
      checks: "{{ params.checks }}"
      review: "{{ params.review }}"
    on: { flow.pass: done }

  done: { final: pass }

guards:
  spec_begun: { expr: len(chosen) > 0, message: "{{ file_to_write }} has not been written." }
  two_questions:
    expr: questions.asked + questions.in_call <= 2
    message: >-
      This flow has room for two questions, and {{ questions.asked }} have been asked. Ask fewer and state your
      defaults for the rest, or take the work to the full flow.
  at_work: len(event.writes) > 0 or event.name endsWith "stop"
  writes_code: len(outside(event.writes, params.dir)) > 0

actions:
  add_to_roadmap:
    - write:
        path: "{{ roadmap_file }}"
        append: true
        text: |

          ### Phase {{ vars.phase }}: {{ spec(chosen[0].file).title ?: "Added work" }}
          **Goal:** {{ split(spec(chosen[0].file).goal, "\n")[0] }}
          **Status:** pending

let:
  # The spec's path, which is a glob while the phase has no name.
  first_file:
    - { if: not newer_layout, text: '{{ params.dir }}/specs/phase-{{ params.phase ?: "*" }}.md' }
    - { if: 'params.phase matches "^[0-9]+$"', text: "{{ params.dir }}/plans/phase-{{ params.phase }}.md" }
    - text: '{{ params.dir }}/plans/{{ params.phase ?: "*" }}.md'
  file_to_write: replace(first_file, "*", "SLUG")
  specs: 'map(files(first_file), ({file: #, id: trimSuffix(trimPrefix(split(#, "/")[-1], "phase-"), ".md")}))'
  written: filter(specs, fresh(.file))
  # A phase that was planned before this run, and never begun.
  planned: >-
    filter(specs, (newer_layout or exists(params.dir + "/phases/phase-" + .id + "/plan.md")) and not exists(
      params.dir + "/{phases/phase-" + .id + "/{progress.json,summary.md},verification/{phase-,}" + .id + ".json}"))
  chosen: [{ if: len(written) > 0, value: written }, { if: len(planned) == 1, value: planned }, { value: "[]" }]
