version: 1
name: spec-tasks
description: A spec's folder stays as it was agreed, and each tick in its tasks.md has work behind it.
exports: [listed, finished, kept, boxes_moved, ran_tests, nothing_done, wanted, how_to_tick,
          begin, agree, credit_ticks, credit_tests, note_empty_ticks]

params:
  dir: { type: string, description: The folder that holds the spec and tasks.md. }
  only: { default: [], description: "The numbers of the tasks to do, with their sub-tasks. By default, all." }
vars:
  earlier: { type: set } # the tasks that were ticked when the run began
  terms: { type: set } # what was agreed
  groups: { type: set } # the tasks whose work was agreed to lie in their sub-tasks
  ticked: { type: set } # the others that were last seen ticked in this run
  spent: { type: set } # each `file@blob` that a tick has claimed
  credits: { type: set } # a task, and on further lines the files that changed for it
  checked: { type: set } # the tasks that only run something, and were ticked once it had passed
  tested: false # the agent has run the tests with success

guards:
  listed: { expr: len(list.items) > 0, message: "{{ file }} needs its tasks, each as `- [ ] 1.1 text`." }
  finished:
    expr: len(list.unknown) + len(list.open) == 0
    message:
      - if: len(list.unknown) > 0
        text: "{{ file }} has no task {{ list_of(list.unknown) }}. Tell the person, who can abort and start again."
      - text: "Still open in {{ file }}: {{ list_of(map(list.open, .name), 3) }}."
  kept:
    expr: len(lost) == 0
    message: >-
      Changed or gone since it was agreed, in {{ params.dir }}: {{ list_of(lost) }}.
      Put back what you changed, or say why it must change and ask the person to reply "confirm".

actions:
  begin: [set: { earlier: "{{ done }}" }]
  agree:
    - note: [{ if: not kept, text: "You accepted a change to what was agreed: {{ list_of(lost, 10) }}" }]
    - set: { terms: "{{ terms }}", groups: "{{ map(filter(list.items, .group), .name) }}" }
  credit_tests: [set: { tested: true }]
  credit_ticks:
    - say:
        - if: len(claims) > 0 and not earned
          text: >-
            No work of its own was seen for {{ list_of(claims, 3) }}, and the person will be told.
            If a task is not done, open its box, do it, and then tick it alone.
    - add: { credits: '{{ earned ? [join(concat(claims, labels(unspent)), "\n")] : [] }}' }
    - add: { checked: "{{ just_checked }}", spent: "{{ len(newly_ticked) > 0 ? unspent : [] }}" }
    - set: { ticked: "{{ ticked }}" }
  note_empty_ticks:
    - note:
        - { if: len(empty_ticks) > 0, text: "Ticked with no work of its own seen: {{ list_of(empty_ticks, 10) }}" }
        - { if: nothing_done, text: No work was done in this run }

let:
  file: params.dir + "/tasks.md"
  numbers: map(params.only, string(#))
  list: task_list(file, numbers)
  done: map(filter(list.items, .done), .name)
  wanted: [{ if: len(params.only) > 0, text: "only task {{ join(numbers, ', ') }}" }, { text: its open tasks }]
  how_to_tick: { text: "Tick each task in {{ file }} as soon as it is done, one at a time, and reword or remove none." }

  # Each term is `label@digest`, so that a message can name what was lost.
  documents: without(files(params.dir + "/**/*.md"), [file])
  terms: >-
    concat(map(list.terms, # + "@"), map(documents, trimPrefix(#, params.dir + "/") + "@" + digest(doc(#).text)))
  lost: labels(without(vars.terms, terms))

  # A change earns one tick. Where several boxes share it, there is no telling whose it is.
  ticked: without(done, vars.earlier, vars.groups)
  newly_ticked: without(ticked, vars.ticked)
  boxes_moved: len(newly_ticked) > 0 or len(ticked) != len(vars.ticked)
  claims: without(newly_ticked, just_checked)
  unspent: authored() | map(# + "@" + blob(#)) | without(vars.spent)
  earned: len(claims) == 1 and len(unspent) > 0
  worked: vars.credits | map(split(#, "\n")) | filter(len(common(#[1:], authored())) > 0) | map(#[0])
  open_groups: filter(list.items, .done and .group and len(task_list(file, [.id]).open) > 0 and .id != "") | map(.name)
  empty_ticks: concat(without(ticked, worked, borne_out), without(open_groups, vars.earlier))
  nothing_done: len(authored()) == 0 and (len(ticked) == 0 or len(empty_ticks) > 0)

  # A task that only runs something changes no file. It calls for the commands that it quotes, or else for the tests.
  runs_something: { text: '(?i)^[\d.* ]*((re-?)?run|verify|validate)\b' }
  runs_the_tests:
    text: '(?i)^[\d.* ]*((final )?checkpoint\b|(re-?)?run\b.*\btests?\b|(ensure|verify)\b.*\btests?\b.*\bpass)'
  just_checked: >-
    list.items | filter(.name in newly_ticked)
    | filter(let lines = .name matches runs_something ? filter(.quoted, # contains " ") : [];
    len(lines) > 0 ? all(lines, ran(#)) : vars.tested and .name matches runs_the_tests) | map(.name)
  # A pipe hides that a test run failed, so a checkpoint also needs a suite that is not red at the end.
  borne_out: >-
    filter(vars.checked, # matches runs_something and # contains "`" or tests().status not in ["failed", "broken"])
  ran_tests: not vars.tested and event.command != "" and not event.failed and runs_tests(event.command)
