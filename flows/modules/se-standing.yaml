version: 1
name: se-standing
description: How a project stands, by its .se folder. A file that cannot be read spoils only its own line.
exports: [report]

params:
  dir: { type: string, description: The folder. }

let:
  report:
    all:
      - - if: len(roadmap.open) > 0
          text: "{{ phases_done }}; now phase {{ roadmap.current.id }}, {{ roadmap.current.title }}.\n"
        - { if: roadmap.total > 0, text: "{{ phases_done }}.\n" }
      - { if: state.current_step != nil, text: "Step: {{ state.current_step }}.\n" }
      - { if: review.status != nil, text: "Last verdict: {{ review.status }} ({{ days[0] }}).\n" }
      - { if: len(grades) > 0, text: "Last audit: {{ join(grades, ', ') }} ({{ days[1] }}).\n" }
      - { if: state.last_session != nil, text: "Last session: {{ days[2] }}.\n" }
      - { if: len(siblings) > 0 and exists(params.dir), text: "Also in use: {{ join(siblings, ', ') }}.\n" }
      - { if: len(unreadable) > 0, text: "Cannot be read: {{ join(unreadable, ', ') }}.\n" }

  roadmap: phases(params.dir + "/roadmap.md")
  phases_done: { text: "Roadmap: {{ roadmap.done }} of {{ roadmap.total }} phases done" }
  records: '[params.dir + "/state.json", params.dir + "/diagnose.json"]'
  unreadable: filter(records, not parses(#) or type(data(#)) != "map")
  state: [{ if: "records[0] in unreadable", value: "{}" }, { value: "data(records[0])" }]
  audit: [{ if: "records[1] in unreadable", value: "{}" }, { value: "data(records[1])" }]
  review: [{ if: type(state.last_verification) == "map", value: state.last_verification }, { value: "{}" }]
  grades: >-
    filter(["tests", "errors", "security"], type(audit[#]) == "map") | map(# + " " + string(audit[#].status ?? "?"))
  days: map([review.verified_at, audit.generated, state.last_session], split(string(# ?? "no date"), "T")[0])
  siblings: >-
    concat(exists(".claude/knowledge/charter") ? ["claude-charter"] : [],
           exists(".claude/knowledge/centaur") or exists(params.dir + "/.centaur") ? ["centaur-layer"] : [])
