version: 1
name: file-limit
description: The agent changes only a few files, or is told once that the work is growing.
exports: [has_room, kept_to, count]

params:
  most: { default: 3, description: How many files may change. }
  over: { default: refuse, values: [refuse, hint, allow], description: What happens beyond that. }
  advice: { default: "", description: What to do then. }
  writes: { default: [], description: The files that the tool call in hand writes. }
vars:
  written: { type: set } # the first few, since counting by name needs no look at the project

guards:
  has_room:
    expr: >-
      params.over != "refuse" or few_by_name or len(further) == 0 or len(authored()) + len(further) <= params.most
    message: >-
      That makes {{ len(authored()) + len(further) }} files, and this change may have at most {{ params.most }}.
      Escalate: {{ params.advice }}.
  kept_to:
    expr: params.over != "refuse" or len(authored()) <= params.most
    message: >-
      {{ len(authored()) }} files changed ({{ list_of(authored(), 8) }}), and this change may have at most
      {{ params.most }}. Escalate: {{ params.advice }}.

actions:
  count:
    - say: [{ if: outgrows, text: "This is growing. If it needs a plan, {{ params.advice }}." }]
    - add: { written: "{{ counting ? take(params.writes, params.most + 1) : [] }}" }

let:
  further: "filter(params.writes, len(within(authored(), #)) == 0)" # a path may be a folder
  counting: params.over != "allow" and len(vars.written) <= params.most
  too_many_named: len(uniq(concat(vars.written, params.writes))) > params.most # what scripts wrote counts at the stop
  few_by_name: len(vars.written) > 0 and not too_many_named # only a flow that counts has the names
  outgrows: params.over == "hint" and counting and too_many_named
