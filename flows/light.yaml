version: 1
name: light
description: At most two questions, then one planned and reviewed phase.
extends: guardrails

params:
  dir: { type: string, default: .se, description: The folder that holds the process files. }
  commit: { type: bool, default: true, description: Whether each task must be committed. }
vars:
  number: { type: string, default: '{{ roadmap.total == 0 ? "" : string(max(map(roadmap.items, .number)) + 1) }}' }
  phase: "" # the next roadmap number, or the slug that the agent gave its first file
artifacts: ["{{ params.dir }}/**"]

let:
  roadmap_file: params.dir + "/roadmap.md"
  roadmap: phases(roadmap_file)
  newer_layout: data(params.dir + "/state.json").schema_version == 3
  first_file: >-
    params.dir + (newer_layout ? "/plans/" : "/specs/") + (newer_layout and vars.number == "" ? "" : "phase-")
    + (vars.number == "" ? "*" : vars.number) + ".md"
  written: filter(files(first_file), fresh(#))
  slug: trimSuffix(trimPrefix(split(written[0], "/")[-1], "phase-"), ".md")
guards:
  spec_begun: (len(event.writes) > 0 or event.name endsWith "stop") and len(written) > 0

initial: clarify
states:
  clarify:
    instructions: >-
      This is one planned phase. Ask the person at most two questions, and only ones whose answer changes the
      implementation; a third unknown makes it a job for the full flow. Then write
      {{ replace(first_file, "*", "SLUG") }}{{ vars.number == "" ? ", with a new kebab-case SLUG" : "" }}:
      `# Title`, `## Goal`, `## Acceptance Criteria` (2-10 bullets, each something that can be observed) and
      `## Out of Scope`. The plan comes next, and code after that.
    allow: { write: ["{{ first_file }}", "{{ params.dir }}/state.json"] }
    confirm: { write: ['{{ files(first_file, params.dir + "/state.json") }}'] } # nothing is overwritten unasked
    always:
      if: spec_begun
      do: [set: { phase: "{{ slug }}" }]
      to: list

  list: # a roadmap gets the phase, so that no later one takes its number
    always:
      - if: vars.number != "" and none(roadmap.items, .id == vars.number)
        do:
          - write:
              path: "{{ roadmap_file }}"
              append: true
              text: |

                ### Phase {{ vars.phase }}: {{ spec(written[0]).title != "" ? spec(written[0]).title : "Added work" }}
                **Goal:** {{ split(spec(written[0]).goal, "\n")[0] }}
                **Status:** pending
        to: phase
      - to: phase

  phase:
    flow: pdca
    with: { phase: "{{ vars.phase }}", dir: "{{ params.dir }}", commit: "{{ params.commit }}" }
    on: { flow.pass: done }

  done: { final: pass }
