version: 1
name: speckit-plan
description: What a test list must hold to cover a spec.
exports: [format, readable, traced, criteria_covered, placed]

params:
  list: { default: "", description: The test list's path. }
  spec: { default: "", description: The spec's path. }
  owed: { default: [], description: The ids of the behaviors that are still to be proven. }
  loop: { default: outside-in, values: [outside-in, outer-only, inside-out], description: Which behaviors to derive. }

guards:
  readable:
    expr: list.total > 0 and len(list.problems) == 0
    message: "{{ params.list }} is not a test list yet."
  traced:
    expr: len(untraced) == 0
    message: "{{ join(untraced, ', ') }} must name, under traces, a criterion or requirement of the spec."
  criteria_covered:
    expr: inside_out or outer_rows >= max(criteria, 1)
    message: >-
      Each acceptance criterion needs an A behavior of its own: the spec has {{ criteria }}, and the list
      {{ outer_rows }}.
  placed:
    expr: len(params.owed) > 0 or len(list.unplaced) == 0
    message: The edge cases that are still to place must become rows.

let:
  format:
    all:
      - |
        | id | behavior | traces | kind | state | test |
        | -- | -------- | ------ | ---- | ----- | ---- |
        | A1 | what a user can observe | AC-1 | example | PENDING | |
      - - { if: params.loop == "inside-out", text: "No A behaviors: put `loop: inside-out` in the frontmatter." }
        - text: "Under `## Outer loop`, one A behavior for each acceptance criterion."
      - - { if: params.loop == "outer-only", text: "No U behaviors yet.\n" }
        - text: >
            Under `## Inner loop`, U behaviors for each component: both sides of each boundary, and each error.
            Give a unit the criterion that it serves among its traces.
      - >-
        Untested code that will change gets rows of kind characterization first. Existing rows keep their ids and
        states; one whose criterion is gone becomes DROPPED. Edge cases still to place become rows. Take an ambiguous
        criterion to the person with `flowgate ask`.

  list: behaviors(params.list)
  untraced: map(filter(list.items, .id in params.owed and len(.traces) == 0 and .kind != "characterization"), .id)
  inside_out: params.loop == "inside-out" or doc(params.list).frontmatter.loop == "inside-out"
  outer_rows: count(list.items, .outer and .state != "DROPPED")
  # spec-kit's own template writes its criteria as scenarios that begin with "Given".
  scenarios: 'count(split(doc(params.spec).text, "\n"), # matches `^\s*(\d+\.|[-*+])\s+\**Given\b`)'
  criteria: max(len(spec(params.spec).criteria), scenarios)
