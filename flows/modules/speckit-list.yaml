version: 1
name: speckit-list
description: The test list. Whatever a row says, it is owed a cycle until it is proven, and only the person drops one.
exports: [found, problems, adopted, ids, owed, proven, written, claimed, given_up, progress, ids_kept,
  adopt, remember, reopen_claimed, mark_proven, accept_refresh, agree_to_drop]

params:
  path: { default: "", description: The test list. }
  log: { default: "", description: The cycle log. }
  current: { default: "", description: The behavior that is in its cycle. }
  refresh: { default: false, description: "Whether the list is derived again, which may drop rows." }
vars:
  adopted: false
  known: { type: list, default: [] } # the ids that the list has had
  proven: { type: list, default: [] } # done before this run, or seen done by it
  dropped: { type: list, default: [] } # with the person's word, or before this run

use: { profile: speckit-profile }

guards:
  ids_kept:
    expr: len(undone) == 0
    message: >-
      Existing rows keep their ids and states: put back {{ join(undone, ", ") }}.
      A behavior that is no longer wanted becomes DROPPED.

actions:
  adopt: [remember, accept_dropped, set: { adopted: true, proven: "{{ done_before }}" }]
  remember: [set: { known: "{{ ids }}" }]
  mark_proven: [add: { proven: "{{ params.current }}" }]
  accept_dropped: [set: { dropped: "{{ dropped_now }}" }]
  accept_refresh: [set: { dropped: "{{ may_be_dropped }}" }]
  agree_to_drop: [note: "Dropped: {{ join(given_up, ', ') }}", remember, accept_dropped]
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
  done_before: concat(common(said_done, written), without(logged, written))
  logged: >-
    filter(list.items, .state == "DONE") | map(.id)
    | filter(let id = #; any(doc(params.log).headings, # contains ": " + id + " "))
  written: >-
    filter(list.items, .test != "") | filter(
      let file = .test_file;
      let bare = split(split(.test_name, "[")[0], "/")[0];
      let word = last(split(replace(replace(bare, "::", " "), ".", " "), " "));
      any(files(file, map(profile.names, profile.cwds[#] + "/" + file)),
        word matches `^\w+$` ? doc(#).text matches `\b` + word + `\b` : doc(#).text contains word))
    | map(.id)
