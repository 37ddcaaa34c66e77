version: 1
name: diagnose
description: Audit the tests, error handling and security without changing anything, and suggest what to do next.

params:
  dir: { type: string, default: .se, description: Where the report goes. }
  focus: { default: all, values: [all, tests, errors, security], description: What to audit. }
artifacts: ["{{ params.dir }}/**"]

let:
  file: params.dir + "/diagnose.json"
  report: data(file)
  areas: 'params.focus == "all" ? ["tests", "errors", "security"] : [params.focus]'
  location: '"[\\w-]\\.\\w+:\\d+|[\\w-]file:\\d+"'
  # A failure that names no place is only a warning.
  graded: >-
    map(areas, let area = report[#];
      merge(area, area.status == "fail" and not (toJSON(area.findings) matches location + '|"line": \\d') ? {status: "warn"} : {}))
  places: >-
    split(replace(toJSON(concat(report.priority_actions, map(graded, .status == "pass" ? [] : .findings))), '"', " "), " ")
    | filter(# matches location) | map(trim(split(#, ":")[0], "(`")) | uniq()
  suggestion: >-
    len(report.priority_actions) == 0 ? "nothing"
    : phases(params.dir + "/roadmap.md").total == 0 ? "the full flow, since there is no roadmap"
    : len(report.priority_actions) <= 3 and len(places) <= 3 ? "a direct change, unless it touches the architecture"
    : "a new phase on the roadmap"

guards:
  written:
    expr: fresh(file)
    message: The audit has not written {{ file }} about the project as it is now.
  well_formed:
    expr: >-
      type(report) == "map" and type(report.priority_actions) == "array"
      and all(areas, type(report[#]) == "map" and report[#].status in ["pass", "warn", "fail"] and type(report[#].findings) == "array")
    message: >-
      {{ file }} needs the list priority_actions and, for {{ areas }}, {"status": "pass|warn|fail", "findings": [...]}.

events:
  approve: { by: human, description: take the report as it stands }

initial: audit
states:
  audit:
    instructions: |-
      Have the researcher subagent audit {{ areas }}. It changes nothing, and writes {{ file }}:
      {"priority_actions": ["most urgent first"], {{ map(areas, '"' + # + '": {"status": "pass|warn|fail", "findings": ["file:line — problem"]}') }}}
      A fail needs a finding with file:line. Then give the person the top findings and stop; flowgate suggests the next step.
    stop: block
    allow: { write: ["{{ file }}"] }
    deny: { shell: [git commit] }
    on:
      hook.stop:
        require: [written, well_formed]
        do:
          - update: { path: "{{ file }}", keys: "{{ {generated: timestamp(), focus: params.focus} }}" }
          - &grade { update: { path: "{{ file }}", keys: "{{ fromPairs(map(areas, [#, graded[#index]])) }}" } }
          - &suggest { note: '{{ map(areas, # + ": " + report[#].status) }}. Suggested next: {{ suggestion }}.' }
        to: done
      # The person may do with an earlier audit, which keeps its date.
      approve:
        require: [well_formed]
        do: [note: '{{ written ? "" : "You took an audit that is older than the project as it is now" }}', *grade, *suggest]
        to: done

  done: { final: pass }
