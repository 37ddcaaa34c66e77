version: 1
name: roadmap
description: Show or change the roadmap. A done phase stays, and the person approves what is added, removed or moved.
extends: se-folder

vars:
  before: { type: list, default: "{{ phases_now }}" }

events:
  approve: { by: human, assent: true, phrases: [approve, approved, confirm, lgtm] }

initial: edit
states:
  edit:
    instructions:
      all:
        - - { if: roadmap.exists, text: "Show {{ roadmap_file }}, or edit it as the person asked." }
          - text: There is no {{ roadmap_file }} yet; the full flow makes one from a spec.
        - |
          A phase is
          ### Phase N: Title
          **Goal:** one line, then likewise **Scope:**, **Deliverable:** and **Depends on:**
          **Status:** pending
        - >
          A done phase keeps its place and number. Renumber the others from top to bottom, with their Depends on.
          A milestone (`## Milestone N: name`) appends 1-5 phases. flowgate moves the phases' files and updates
          state.json. Commit nothing.
        - Then stop. Adding, removing or moving waits for the person's "approve"; if they decline, put the roadmap back.
    allow: { write: ["{{ roadmap_file }}"] }
    deny: { shell: [git commit] }
    on:
      hook.stop:
        - label: phases were added, removed or moved
          if: reshaped
          require: [readable, done_phases_stay, numbered]
          do: [notify: "Reply \"approve\" to change the roadmap:\n{{ join(changes, '\\n') }}"]
        - { require: [readable, done_phases_stay, numbered], to: done }
      approve: { require: [readable, done_phases_stay, numbered], to: refile }

  refile:
    always:
      - { label: a phase's files must move, if: len(moves) > 0, do: [move_files], to: record }
      - to: record

  record:
    enter:
      - update: { path: "{{ state_file }}", keys: "{{ merge(standing, {total_phases: roadmap.total}) }}" }
    always: { to: done }

  done: { final: pass }

guards:
  readable:
    expr: len(roadmap.problems) == 0 and (roadmap.exists or len(vars.before) == 0)
    message: "{{ roadmap_file }} cannot be read as a roadmap."
  done_phases_stay:
    expr: >-
      all(fates, not .done or .to == .from)
      and false not in map(vars.before, not .done or #index < roadmap.total and roadmap.items[#index].id == .id)
      and map(filter(roadmap.items, .status == "complete"), .id) == map(filter(vars.before, .done), .id)
    message: >-
      A done phase is never removed, moved, renumbered or reopened, and no other becomes done here. These are done:
      [{{ map(filter(vars.before, .done), .id + " " + .title) }}].
  numbered:
    expr: >-
      false not in map(roadmap.items, .id == string(#index + 1))
      or false in map(vars.before, .id == string(#index + 1))
    message: Number the phases 1 to {{ roadmap.total }}, in order.
  reshaped: len(changes) > 0

actions:
  # Each file goes by way of a spare name, so that two phases can swap.
  move_files:
    - run: >-
        cd {{ params.dir }} &&
        set -- {{ map(moves, [.from, .from + ".moving"]) }} {{ map(moves, [.from + ".moving", .to]) }} &&
        while [ $# -gt 0 ]; do test ! -e "$2" && mkdir -p "$(dirname "$2")" && mv "$1" "$2" || exit 1; shift 2; done

let:
  phases_now: 'map(roadmap.items, ({id: .id, title: .title, goal: digest(.goal), done: .status == "complete"}))'
  # What became of each phase. It is known by its title and goal, or by one of them; `to` is "" if it is gone.
  fates: >-
    map(vars.before, let old = #;
      let same_title = filter(roadmap.items, .title == old.title);
      let same_goal = filter(newly_titled, .goal != "" and digest(.goal) == old.goal);
      let found = concat(filter(same_title, digest(.goal) == old.goal), same_title, same_goal);
      {from: old.id, to: first(map(found, .id)) ?? "", title: old.title, done: old.done})
  newly_titled: filter(roadmap.items, .title not in map(vars.before, .title))
  changes: >-
    concat(map(filter(fates, .to == ""), "- remove " + .from + ": " + .title),
           map(filter(fates, .to not in ["", .from]), "- move " + .from + " to " + .to + ": " + .title),
           map(filter(roadmap.items, .id not in map(fates, .to)), "- add " + .id + ": " + .title))

  # A phase's files follow its number, which stands for the @. A removed phase's are archived.
  places: >-
    ["phases/phase-@", "specs/phase-@.md", "plans/phase-@.md", "plans/@.md", "verification/phase-@.json",
     "verification/@.json", "verification/review-@.json", "verification/phase-@.review.json",
     "verification/@.review.json"]
  archive_folder: '"archive/" + replace(timestamp(), ":", "") + "/"'
  moves: >-
    filter(fates, .to != .from) | map(let fate = #; map(places, ({
      from: replace(#, "@", fate.from),
      to: fate.to == "" ? archive_folder + replace(#, "@", fate.from) : replace(#, "@", fate.to)})))
    | flatten() | filter(exists(params.dir + "/" + .from))
