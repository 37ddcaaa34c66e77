version: 1
name: se-folder
description: A base for other flows to extend. It knows the roadmap and the state file of a .se folder.
extends: guardrails

params:
  dir: { type: string, default: .se, description: The folder that holds the process files. }
artifacts: ["{{ params.dir }}/**"]
progress:
  - if: len(roadmap.open) > 0
    text: >-
      Roadmap: {{ roadmap.done }} of {{ roadmap.total }} phases done;
      now phase {{ roadmap.current.id }}, {{ roadmap.current.title }}.
  - { if: roadmap.total > 0, text: "Roadmap: {{ roadmap.done }} of {{ roadmap.total }} phases done." }

use:
  se: { module: own-folder, with: { dir: "{{ params.dir }}" } }

let:
  roadmap_file: params.dir + "/roadmap.md"
  roadmap: phases(roadmap_file)
  state_file: params.dir + "/state.json"
  saved: data(state_file)
  newer_layout: saved.schema_version == 3
  # An edit elsewhere need not work out the folder's paths.
  may_reach_folder: event.command != "" or len(within(event.writes, params.dir)) > 0
  charter: exists(".claude/knowledge/charter")

  # What state.json should say now, for an `update` action.
  standing: merge(state_basics, state_of_roadmap)
  state_basics: >-
    {schema_version: saved.schema_version ?? 2, mode: saved.mode ?? "finish-existing",
     created: saved.created ?? timestamp(), last_session: timestamp(),
     current_phase: saved.current_phase ?? 0, total_phases: saved.total_phases ?? 0,
     integrations: {charter: charter, centaur: exists(".claude/knowledge/centaur") or exists(params.dir + "/.centaur")}}
  state_of_roadmap:
    - { if: roadmap.total == 0, value: "{}" }
    - value: "{total_phases: roadmap.total, completed: roadmap.complete, current_phase: number_in_hand}"
  number_in_hand:
    - { if: len(roadmap.open) == 0, value: roadmap.total }
    - value: min(roadmap.current.number, roadmap.total)
