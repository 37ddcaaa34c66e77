version: 1
name: speckit-list
description: The test list covers the spec. A row is owed a cycle until it is proven, and only the person drops one.
exports: [found, problems, adopted, ids, owed, proven, claimed, given_up, progress, format, placed, covers_spec,
          adopt, remember, reopen_claimed, mark_proven, accept_refresh, agree_to_drop, written, note_uncovered]

params:
  path: { type: string, description: The test list. }
  log: { type: string, description: The cycle log. }
  spec: { type: string, description: The spec. }
  folders: { default: [], description: Those from which a row may name its test's file. }
  current: { default: "", description: The behavior that is in its cycle. }
  loop: { default: outside-in, values: [outside-in, outer-only, inside-out], description: Which behaviors to derive. }
  refresh: { default: false, description: "Whether the list is derived again, which may drop rows." }
vars:
  adopted: false
  known: { type: list, default: [] } # the ids that the list has had
  proven: { type: list, default: [] } # done before this run, or seen done by it
  dropped: { type: list, default: [] } # with the person's word, or before this run

guards:
  covers_spec: readable and ids_kept and traced and criteria_covered and placed
  readable: { expr: list.total > 0 and len(problems) == 0, message: "{{ params.path }} is not a test list yet." }
  ids_kept:
    expr: len(undone) == 0
    message: >-
      Existing rows keep their ids and states: put back {{ join(undone, ", ") }}.
      A behavior that is no longer wanted becomes DROPPED.
  traced:
    expr: len(untraced) == 0
    message: "{{ join(untraced, ', ') }} must name, under traces, a criterion or requirement of the spec."
  criteria_covered:
    expr: inside_out or outer_rows >= max(criteria, 1)
    message: >-
      Each acceptance criterion needs an A behavior of its own: the spec has {{ criteria }}, and the list
      {{ outer_rows }}.
  placed:
    expr: len(owed) > 0 or len(list.unplaced) == 0
    message: The edge cases that are still to place must become rows.

actions:
  adopt: [remember, accept_dropped, set: { adopted: true, proven: "{{ done_before }}" }]
  remember: [set: { known: "{{ ids }}" }]
  mark_proven: [add: { proven: "{{ params.current }}" }]
  accept_dropped: [set: { dropped: "{{ dropped_now }}" }]
  accept_refresh: [set: { dropped: "{{ may_be_dropped }}" }]
  agree_to_drop: [note: "Dropped: {{ join(given_up, ', ') }}", remember, accept_dropped]
  note_uncovered:
    - note: [{ if: len(uncovered) > 0, text: "No behavior covers {{ list_of(uncovered, 20) }} of {{ params.spec }}" }]
    - note:
        - if: not criteria_covered and criteria > 0
          text: "{{ params.spec }} has more acceptance criteria ({{ criteria }}) than A behaviors ({{ outer_rows }})"
  reopen_claimed:
    - say: "{{ join(claimed, ', ') }}: back to PENDING, as no test has been seen to prove it."
    - mark: { path: "{{ params.path }}", items: "{{ claimed }}", as: PENDING }

let:
  list: behaviors(params.path)
  found: list.exists
  problems: list.problems
  progress: [{ if: vars.adopted and list.total > 0, text: "{{ len(owed) }} of {{ list.total }} behaviors open." }]

  # Each of these is a list of ids.
  ids: map(list.items, .id)
  said_done: map(filter(list.items, .state in ["DONE", "BASELINE"]), .id)
  dropped_now: map(filter(list.items, .state == "DROPPED"), .id)
  may_be_dropped: [{ if: params.refresh, value: dropped_now }, value: vars.dropped]
  owed: without(ids, dropped_now, common(said_done, vars.proven))
  claimed: common(owed, said_done)
  given_up: 'filter(vars.known, # not in ids or # in dropped_now and # not in vars.dropped)'
  undone: concat(without(vars.known, ids), common(owed, vars.proven))

  # At the start of a run a row stands if its test is in its file, or the log has its cycle.
  done_before: common(said_done, written, logged)
  entries: 'map(grep(`^#+ [^:]*:((?:[ ,+]+(?:and )?[A-Z]+\d+\b)+)`, params.log), .groups[0])'
  logged: flatten(map(entries, split(replace(replace(#, ",", " "), "+", " "), " ")))
  written: >-
    filter(list.items, .test != "") | filter(
      let file = .test_file;
      let places = concat([file], map(params.folders, # + "/" + file));
      .test_name == "" ? len(files(places)) > 0 : has_test(.test_name, places))
    | map(.id)

  # What the list must cover. spec-kit's own template writes its criteria as scenarios that begin with "Given".
  criteria: max(len(spec(params.spec).criteria), len(grep(`^\s*(\d+\.|[-*+])\s+\**Given\b`, params.spec)))
  outer_rows: count(list.items, .outer and .state != "DROPPED")
  inside_out: params.loop == "inside-out" or doc(params.path).frontmatter.loop == "inside-out"
  traces: join(flatten(map(filter(list.items, .state != "DROPPED"), .traces)), " ")
  uncovered: >-
    grep(`^\W*\b((N?FR)-0*(\d+))\b`, params.spec)
    | filter(not (traces matches `(?i)\b` + .groups[1] + `-?0*` + .groups[2] + `\b`)) | map(.groups[0]) | uniq()
  untraced: map(filter(list.items, .id in owed and len(.traces) == 0 and .kind != "characterization"), .id)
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
            Give a unit the criterion that it serves among its traces, and trace each requirement to some behavior.
      - >-
        Untested code that will change gets rows of kind characterization first. Existing rows keep their ids and
        states; one whose criterion is gone becomes DROPPED. Edge cases still to place become rows. Take an ambiguous
        criterion to the person with `flowgate ask`.
