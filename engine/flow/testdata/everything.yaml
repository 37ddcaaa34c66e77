version: 1
description: Uses each part of the language once.
params:
  dir: docs
  plan: "{{ params.dir }}/plan.md"
  globs: ["src/**"]
  limit: { type: int, default: 3, description: Most rounds. }
  twice: "{{ params.limit * 2 }}"
  mode: { default: fast, values: [fast, slow] }
  phase: 01
vars:
  seen: []
  ok: false
  ids: { type: set, default: [b, a, b] }
  note: { type: string }
artifacts: "{{ params.globs }}"
let:
  stray: outside(mine, params.globs)
  mine: filter(changed(), { not (# in vars.seen) })
  titles: 'map(checklist(params.plan).open, #.text)'
guards:
  tidy: { expr: clean and len(titles) == 0, message: "Stray: {{ stray }}" }
  clean: len(within(stray, ["a"])) == 0 and len(within(vars.seen, files("*.go"))) == 0
  picked: event.data.name != "" or event.data.rounds > 1
events:
  go: { by: human, assent: true, description: Carry on. }
  pick: { by: main, data: { name: { type: string }, count: 1, tags: [] } }
allow: { tools: [] }
confirm: { shell: git push }
always: { if: vars.ok and vars.note == "x", to: lost }
initial: work
states:
  work:
    remind: "{{ len(mine) }} of {{ params.twice }}"
    stop: block
    enter: { say: Begin. }
    on:
      pick:
        - if: picked and event.data.count > 1
          do:
            - set: { seen: "{{ concat(vars.seen, event.data.tags) }}", ok: true }
            - run: echo {{ event.data.name }}
            - write: { path: out.txt, text: "{{ vars.seen }}" }
        - { label: all is tidy, require: tidy, to: inner, forward: true }
      other: { if: event.data.anything == "x" and fresh("out.json") and len(commits("work")) > 0, to: inner }
  inner:
    flow: ship
    each: vars.ids
    with: { list: "{{ params.plan }}/{{ run.item }}" }
    on:
      flow.pass: [{ if: event.data.rounds > 0, to: work }, wait]
  wait:
    quiet: true
    on: { go: done }
  lost: { final: fail }
  done: { final: pass }
invariants: { reach: done, only_via: wait }
