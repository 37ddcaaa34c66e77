version: 1
name: final-review
description: The last review of a roadmap also judges the criteria of the spec that the person accepted.
exports: [instructions, is_written, covers_spec, note_gaps]

params:
  due: { type: bool, description: Whether the phase in hand is the last and is reviewed. }
  spec: { type: string, description: The accepted spec. }
  dir: { type: string, description: The .se folder. }
  phase: { type: string, description: The phase in hand. }

guards:
  covers_spec:
    expr: len(gaps) == 0
    message: The review does not judge {{ list_of(gaps) }} of {{ params.spec }}. {{ request }}

actions:
  note_gaps:
    - note: [{ if: not covers_spec, text: "No review judged the criteria {{ list_of(gaps) }} of {{ params.spec }}" }]

let:
  instructions:
    - { if: params.due and event.agent == "verifier", text: "{{ request }}" }
    - { if: params.due, text: "This is the last phase, so its review also judges each criterion of {{ params.spec }}." }
  request:
    text: |-
      Try each of these on the whole project, and add it to the review's "criteria" as
      {"id": "S1", "text": "...", "status": "met|unmet", "evidence": "what you ran and saw"}:
      {{ join(map(criteria, "S" + string(#index + 1) + ": " + .text), "\n") }}

  criteria: [{ if: params.due, value: spec(params.spec).criteria }, { value: "[]" }]
  # One of these is the review, in either layout.
  reviews: >-
    filter(files(params.dir + "/verification/{review-" + params.phase + ",{phase-,}" + params.phase + ".review}.json"),
           parses(#) and type(data(#)) == "map")
  is_written: params.due and len(reviews) > 0
  entries: filter(flatten(map(reviews, [data(#).criteria])), type(#) == "map" and string(.evidence ?? "") != "")
  gaps: without(map(criteria, "S" + string(#index + 1)), map(entries, string(.id ?? "")))
