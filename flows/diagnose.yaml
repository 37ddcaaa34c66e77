version: 1
name: diagnose
description: Audit the tests, error handling and security without changing anything, and suggest what to do next.

params:
  dir: { default: .se, description: Where the report goes. }
  focus: { default: all, values: [all, tests, errors, security], description: What to audit. }
artifacts: ["{{ params.dir }}/**"]

use:
  se: { module: own-folder, with: { dir: "{{ params.dir }}" } }
always: [{ label: the folder is new, if: se.is_new, do: [se.ignore] }]

events:
  approve: { by: human, description: take the report as it stands }

initial: audit
states:
  audit:
    instructions:
      all:
        - |
          Have the researcher subagent audit {{ areas }}. It changes nothing, and writes {{ file }}:
          {"priority_actions": ["most urgent first"], {{ map(areas, '"' + # + '": ' + area_format) }}}
        - >-
          A fail needs a finding with file:line. Then give the person the top findings and stop; flowgate suggests the
          next step.
    stop: block
    allow: { write: ["{{ file }}"] }
    deny: { shell: [git commit] }
    on:
      hook.stop: { require: [written, well_formed], do: [stamp, grade, suggest], to: done }
      # The person may do with an earlier audit, which keeps its date.
      approve: { require: [well_formed], do: [note_if_old, grade, suggest], to: done }
  done: { final: pass }

guards:
  written:
    expr: fresh(file)
    message: The audit has not written {{ file }} about the project as it is now.
  well_formed:
    expr: >-
      type(report) == "map" and type(report.priority_actions) == "array"
      and all(areas, let area = report[#];
        type(area) == "map" and area.status in ["pass", "warn", "fail"] and type(area.findings) == "array")
    message: >-
      {{ file }} needs the list priority_actions and, for {{ areas }}, {"status": "pass|warn|fail", "findings": [...]}.

actions:
  stamp: [update: { path: "{{ file }}", keys: "{{ {generated: timestamp(), focus: params.focus} }}" }]
  grade: [update: { path: "{{ file }}", keys: "{{ fromPairs(map(areas, [#, graded[#index]])) }}" }]
  suggest: [note: '{{ map(areas, # + ": " + report[#].status) }}. Suggested next: {{ suggestion }}.']
  note_if_old: [note: [{ if: not written, text: You took an audit that is older than the project as it is now }]]

let:
  file: params.dir + "/diagnose.json"
  report: data(file)
  areas: [{ if: params.focus == "all", value: '["tests", "errors", "security"]' }, value: "[params.focus]"]
  area_format: { text: '{"status": "pass|warn|fail", "findings": ["file:line — problem"]}' }
  suggestion:
    - { if: len(report.priority_actions) == 0, text: nothing }
    - { if: phases(params.dir + "/roadmap.md").total == 0, text: "the full flow, since there is no roadmap" }
    - if: len(report.priority_actions) <= 3 and len(places) <= 3
      text: a direct change, unless it touches the architecture
    - text: a new phase on the roadmap

  # A place is written as main.go:4 or Makefile:4. A failure that names none is only a warning.
  location: { text: '[\w-]\.\w+:\d+|[\w-]file:\d+' }
  placeless: >-
    filter(areas, report[#].status == "fail" and not (toJSON(report[#].findings) matches location + '|"line": \\d'))
  graded: 'map(areas, merge(report[#], # in placeless ? {status: "warn"} : {}))'
  # The files that the actions and the open findings name.
  open_findings: map(filter(graded, .status != "pass"), .findings)
  places: >-
    split(replace(toJSON(concat(report.priority_actions, open_findings)), '"', " "), " ")
    | filter(# matches location) | map(trim(split(#, ":")[0], "(`")) | uniq()
