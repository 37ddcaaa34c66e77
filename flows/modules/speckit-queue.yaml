version: 1
name: speckit-queue
description: The order in which the open behaviors get their cycles.
exports: [current, next, unknown, blocked, stuck, is_outer, waits_for_units, other_tests, open_files,
  take_next, unassign, count_cycle, count_if_begun]

params:
  list: { default: "", description: The test list's path. }
  owed: { default: [], description: The ids of the behaviors that are still to be proven. }
  ids: { default: [], description: "Only these behaviors, in this order." }
  once: { default: false, description: Only one cycle. }
  outer: { default: false, description: Only acceptance behaviors. }
  resume: { default: false, description: Only what was left RED or GREEN. }
vars:
  current: ""
  cycles: 0

actions:
  take_next: [set: { current: "{{ next }}" }]
  unassign: [set: { current: "" }]
  count_cycle: [set: { cycles: "{{ vars.cycles + 1 }}" }]
  # A row that is still PENDING has only changed its stack.
  count_if_begun:
    - set: { cycles: [{ if: still_pending, value: "{{ vars.cycles }}" }, { value: "{{ vars.cycles + 1 }}" }] }

let:
  rows: behaviors(params.list).items
  open: filter(rows, .id in params.owed)
  workable: filter(open, .state != "BLOCKED")
  blocked: map(filter(open, .state == "BLOCKED"), .id + " " + .reason)
  stuck: len(order) == 0 and len(blocked) > 0

  # An acceptance behavior waits for the units that share a trace with it, or with no other.
  outers: filter(workable, .outer)
  outer_traces: flatten(map(outers, .traces))
  units: filter(workable, not .outer)
  units_of: >-
    fromPairs(map(outers,
      let own = .traces;
      [.id, map(filter(units, any(.traces, # in own) or none(.traces, # in outer_traces)), .id)]))
  ready: filter(workable, not (.state == "RED" and len(units_of[.id] ?? []) > 0))

  begun: map(filter(ready, .state in ["RED", "GREEN"]), .id)
  characterizations: map(filter(ready, .kind == "characterization"), .id)
  awaited_units: flatten(map(filter(outers, .state == "RED"), units_of[.id]))
  ready_outers: map(filter(ready, .outer), .id)
  order: concat(begun, characterizations, awaited_units, ready_outers, map(ready, .id))
  selected:
    - { if: params.once and vars.cycles > 0, value: "[]" }
    - { if: len(params.ids) > 0, value: "filter(map(params.ids, upper(#)), # in order)" }
    - { if: params.outer, value: "filter(order, # in units_of)" }
    - { if: params.resume, value: begun }
    - value: order
  next: first(selected) ?? ""
  unknown: filter(params.ids, upper(#) not in map(rows, .id))

  # About the behavior that is in its cycle.
  is_outer: vars.current in units_of
  waits_for_units: len(units_of[vars.current] ?? []) > 0
  still_pending: any(open, .id == vars.current and .state == "PENDING")
  other_tests: map(filter(open, .test != "" and .id != vars.current), .test)
  open_files: map(filter(open, .test_file != ""), .test_file)
