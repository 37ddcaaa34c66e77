version: 1
name: light
description: At most two questions, then one planned and reviewed phase.
extends: se-folder

params:
  phase:
    type: string
    description: The phase's number or slug. By default the next roadmap number, else the agent chooses a slug.
    default: '{{ roadmap.total == 0 ? "" : string(max(map(roadmap.items, .number)) + 1) }}'
  commit: { type: bool, default: true, description: Whether each task must be committed. }
vars:
  phase: ""

let:
  first_file: >-
    params.dir + (newer_layout ? "/plans/" : "/specs/") + (newer_layout and params.phase not matches "^[0-9]+$" ? "" : "phase-")
    + (params.phase == "" ? "*" : params.phase) + ".md"
  specs: 'map(files(first_file), ({file: #, id: trimSuffix(trimPrefix(split(#, "/")[-1], "phase-"), ".md")}))'
  written: filter(specs, fresh(.file))
  # A phase that was planned before this run, and never begun.
  planned: >-
    filter(specs, (newer_layout or exists(params.dir + "/phases/phase-" + .id + "/plan.md")) and not exists(
      params.dir + "/{phases/phase-" + .id + "/{progress.json,summary.md},verification/{phase-,}" + .id + ".json}"))
  chosen: 'len(written) > 0 ? written : len(planned) == 1 ? planned : []'
guards:
  spec_begun:
    expr: len(chosen) > 0
    message: '{{ replace(first_file, "*", "SLUG") }} has not been written.'
  at_work: len(event.writes) > 0 or event.name endsWith "stop"
  writes_code: len(outside(event.writes, params.dir)) > 0

events:
  approve: { by: human, assent: true, description: go on with the spec that is there }

initial: clarify
states:
  clarify:
    instructions: >-
      This is one planned phase. Ask the person at most two questions, and only ones whose answer changes the
      implementation; a third unknown makes it a job for the full flow. Then write
      {{ replace(first_file, "*", "SLUG") }}{{ params.phase == "" ? ", with a new kebab-case SLUG" : "" }}:
      `# Title`, `## Goal`, `## Acceptance Criteria` (2-10 bullets, each something that can be observed) and
      `## Out of Scope`. The plan comes next, and code after that.
      {{ len(planned) == 1 ? planned[0].file + " is planned already: a stop takes it up. If this is other work, write your spec first." : "" }}
    allow: { write: ["{{ first_file }}", "{{ params.dir }}/phases/*/plan.md", "{{ state_file }}"] }
    confirm: { write: ['{{ files(first_file, params.dir + "/phases/*/plan.md", state_file) }}'] } # nothing is overwritten unasked
    always: { if: at_work and spec_begun, to: list }
    on:
      hook.before_tool: { if: writes_code and spec_begun, to: list }
      approve: { require: [spec_begun], to: list }

  list: # a roadmap gets the phase, so that no later one takes its number
    enter:
      - set: { phase: "{{ chosen[0].id }}" }
      # pdca answers only for what is done once it has begun.
      - note: '{{ len(authored()) > 0 ? "Changed before the plan was agreed: " + join(take(authored(), 10), ", ") : "" }}'
    always:
      - if: roadmap.total > 0 and vars.phase matches "^[0-9]+$" and none(roadmap.items, .id == vars.phase)
        do:
          - write:
              path: "{{ roadmap_file }}"
              append: true
              text: |

                ### Phase {{ vars.phase }}: {{ spec(chosen[0].file).title != "" ? spec(chosen[0].file).title : "Added work" }}
                **Goal:** {{ split(spec(chosen[0].file).goal, "\n")[0] }}
                **Status:** pending
        to: phase
      - to: phase

  phase:
    flow: pdca
    with: { phase: "{{ vars.phase }}", dir: "{{ params.dir }}", commit: "{{ params.commit }}" }
    on: { flow.pass: done }

  done: { final: pass }
