version: 1
name: plan
description: Plan long work in phases, get the plan approved, then work each phase's checklist.

params:
  dir: { type: string, default: .plan, description: The plan's folder. }
  overview_lines: { type: int, default: 25, description: The most lines that overview.md may have. }
  spec_lines: { type: int, default: 60, description: The most lines that a phase's spec.md may have. }
  run_tests: { type: bool, default: false, description: End a phase only when the test suite passes. }
  nudge_every: { type: int, default: 3, description: Edits without a tick between nudges to tick. }
  attempts: { type: int, default: 3, description: Failures of one command after which the next goes to the person. }
vars:
  inherited: { type: bool, default: "{{ overview.exists }}" } # a plan was here, and the person has not ruled on it
  phase: "" # the one being worked on, whatever the overview is made to say
  sizes: [] # [phase, number of items] as agreed, so that deleting finishes nothing
  edits: 0 # since the last tick
  failed: [] # commands, once for each failure since they last passed
artifacts: ["{{ params.dir }}/**"]

let:
  overview_path: params.dir + "/overview.md"
  folders: params.dir + "/phases/"
  overview: phases(overview_path)
  ids: map(overview.items, .id)
  agreed: fromPairs(vars.sizes)
  # A tick in the overview proves nothing: the phase's checklist must bear it out.
  left: >-
    filter(overview.items, let list = checklist(folders + .id + "/checklist.md");
      .status != "complete" or not list.complete or (.id in agreed and list.total < agreed[.id]))

  here: folders + vars.phase
  todo: checklist(here + "/checklist.md")
  progress: string(todo.done) + "/" + string(todo.total)
  dropped: filter(map(vars.sizes, get(#, 0)), {# not in ids})
  shortened: 'filter(ids, # in agreed and checklist(folders + # + "/checklist.md").total < agreed[#])'
  attempt: split(event.command, "\n")[0]
  failures: len(filter(vars.failed, {# == attempt}))

  # What keeps a plan from being approved, as sentences.
  gaps: >-
    concat(overview.problems,
      map(filter(left, not exists(folders + .id + "/spec.md")), folders + .id + "/spec.md is missing"),
      map(filter(ids, checklist(folders + # + "/checklist.md").total == 0), folders + # + "/checklist.md has no `- [ ] item`"),
      map(filter(uniq(map(files(folders + "*/*"), split(#, "/")[-2])), # not in ids), folders + # + " has no line in the overview"))
  too_long: >-
    concat(
      doc(overview_path).lines > params.overview_lines
        ? [overview_path + " is over " + string(params.overview_lines) + " lines: shorten it"] : [],
      map(filter(left, doc(folders + .id + "/spec.md").lines > params.spec_lines),
        folders + .id + "/spec.md is over " + string(params.spec_lines) + " lines: split the phase"))
  faults: >-
    not overview.exists ? [overview_path + " does not exist"]
      : concat(gaps, too_long, len(left) + len(gaps) == 0 ? ["every phase is finished: add one"] : [])
  advice: '"The plan is not ready: " + join(take(faults, 8), "; ") + "."'
  # Before the first approval, what the agent changed ahead of choosing this flow counts too.
  own: 'len(vars.sizes) == 0 ? authorship() : authorship("draft")'
  early_work: outside(own.files, ".flowgate/**")
  early_edits: outside(own.named, ".flowgate/**")
  early_unsure: without(early_work, early_edits)

guards:
  begun: any(overview.items, .status != "pending")
  workable: len(gaps) == 0 and len(left) > 0
  ready:
    expr: len(faults) == 0
    message: "{{ advice }}"
  no_early_work:
    expr: len(early_work) == 0
    message: >-
      {{ take(early_work, 8) }} changed before the plan was approved.
      {{ len(early_edits) > 0 ? "Undo your own edits to " + join(take(early_edits, 8), ", ") + "." : "" }}
      {{ len(early_unsure) > 0 ? "Leave " + join(take(early_unsure, 8), ", ") + ", which may be the person's, and tell them." : "" }}
      They can reply "approve anyway".
  readable:
    expr: overview.exists and len(overview.problems) == 0
    message: "{{ overview_path }} cannot be read: put it back as it was. Only the person ends a plan, with `flowgate abort`."
  phases_kept:
    expr: len(dropped) == 0
    message: '{{ overview_path }} has lost {{ dropped }}. Put it back; only the person can drop a phase, by replying "drop".'
  items_kept:
    expr: todo.total >= agreed[vars.phase]
    message: >-
      {{ here }}/checklist.md had {{ agreed[vars.phase] }} items and now has {{ todo.total }}.
      Put back what was removed; only the person can drop an item, by replying "drop".
  all_ticked:
    expr: todo.complete
    message: "Phase {{ vars.phase }} is not finished."
  phase_done: all_ticked and items_kept and readable and phases_kept
  tests_pass:
    expr: not params.run_tests or tests().status == "passed"
    message: A phase ends only when the tests pass.
  # The overview's line for this phase no longer says what its checklist does.
  line_is_stale: >-
    any(overview.items, .id == vars.phase and (.status != "in_progress" or .count != progress)) and readable
  command_failed: event.failed and event.kind == "shell" and event.agent == ""
  keeps_failing: command_failed and failures >= params.attempts

events:
  approve: { by: human, assent: true, phrases: [approve, approved, lgtm, go ahead] }
  approve_anyway: { by: human, phrases: [approve anyway], description: accept changes made before approval }
  continue: { by: human, description: go on with this plan }
  discard: { by: human, description: delete this plan and write a new one }
  drop: { by: human, description: accept a shorter plan }

initial: look
states:
  look:
    always:
      - { if: begun or len(overview.problems) > 0, to: found }
      - { to: draft } # a plan that was never begun is still a draft

  found:
    instructions: |
      {{ params.dir }} already holds a plan, with {{ overview.done }} of {{ overview.total }} phases ticked.
      Change nothing yet. Show the person where it stands, ask them to reply "continue" or "discard", and stop.

      {{ doc(overview_path).text }}
    allow: { write: [] }
    on: { continue: resume, approve: resume, discard: clear }

  resume:
    enter: [&ruled { set: { inherited: false } }]
    always:
      - { if: workable, to: agreed }
      - { do: [say: "{{ advice }}"], to: draft }

  clear:
    enter: [*ruled, note: "Discarded: the earlier plan in {{ params.dir }}"]
    instructions: >-
      The person has discarded the old plan. Delete overview.md, decisions.md, errors.md and phases/
      from {{ params.dir }}, and nothing else.
    stop: block
    allow: { write: ["{{ params.dir }}"] }
    always: { if: 'not overview.exists and not exists(folders + "*/*")', to: draft }

  draft:
    instructions: |
      Plan the work before doing any: read what you need, and write only in {{ params.dir }}. Keep what is already there{{ vars.inherited ? ', unless the person replies "discard"' : "" }}.

      {{ overview_path }}, at most {{ params.overview_lines }} lines:
        # Title
        current_phase: phase1_name
        ## Goal
        One sentence.
        ## Phases
        - [ ] phase1_name: What it delivers → pending
        - [ ] phase2_name: What it delivers → pending
        ## Blockers
        ## Last Decision
        ## Last Error

      For each phase, in {{ folders }}<its id>/:
      - spec.md, at most {{ params.spec_lines }} lines (else split the phase): what changes, where, and how to tell that it works.
      - checklist.md: one `- [ ] step` line for each step that can be checked. Once approved it may grow but not shrink.
      - call_chain.md, only if the path through the code needs explaining.

      Start {{ params.dir }}/decisions.md and errors.md too. Then show the person the overview and each phase's scope, ask them to reply "approve", and stop. Revise until they do.
    remind: '{{ overview.exists and not ready ? advice : "" }}'
    allow: { write: ["{{ params.dir }}", "{{ early_edits }}"] }
    confirm: { shell: ['{{ vars.inherited ? ["rm", "mv"] : [] }}'] }
    on:
      continue: { if: vars.inherited, require: [no_early_work], to: resume }
      discard: { if: vars.inherited, to: clear }
      approve: { require: [ready, no_early_work], to: agreed }
      approve_anyway:
        require: [ready]
        do: [note: '{{ no_early_work ? "" : "Accepted, though changed before the approval: " + join(take(early_work, 10), ", ") }}']
        to: agreed

  agreed:
    enter:
      - *ruled
      - set:
          phase: ""
          sizes: '{{ map(ids, [#, checklist(folders + # + "/checklist.md").total]) }}'
    always: { to: next }

  # Ticks the phase that has ended and picks the first that is left.
  next:
    enter:
      - mark: { path: "{{ overview_path }}", items: '{{ vars.phase == "" ? [] : [vars.phase] }}', as: complete }
      # At the last stop only the person would hear it.
      - say: >-
          {{ vars.phase == "" or len(left) == 0 and event.name == "hook.stop" ? ""
          : "Phase " + vars.phase + " is complete. Add what you learned to " + params.dir + "/decisions.md." }}
    always:
      - { if: len(left) == 0, to: done }
      - if: left[0].id not in agreed
        do: [say: "Phase {{ left[0].id }} was added after the approval, and needs one of its own."]
        to: draft
      - do:
          - set: { phase: "{{ left[0].id }}", edits: 0, failed: [] }
          - mark: { path: "{{ overview_path }}", item: "{{ vars.phase }}", as: in_progress, count: "{{ progress }}" }
        to: work

  work:
    # On a tool call the overview comes as the reminder.
    instructions: |
      Do phase {{ vars.phase }}. Take its checklist in order, and tick each item (`- [x]`) in {{ here }}/checklist.md as soon as it is done and checked. Add items if you need to; remove none.
      Leave the overview's phase lines to flowgate, which keeps them up to date and hands you the next phase {{ params.run_tests ? "when you stop with every item ticked and the tests passing" : "at the last tick" }}.
      Log choices in {{ params.dir }}/decisions.md, and errors with their cause in {{ params.dir }}/errors.md.
      {{ event.tool == "" ? "\n--- overview.md\n" + doc(overview_path).text : "" }}
      --- checklist.md
      {{ doc(here + "/checklist.md").text }}
      --- spec.md
      {{ doc(here + "/spec.md").text }}
    remind: |
      {{ doc(overview_path).text }}
      {{ doc(overview_path).lines > params.overview_lines ? "(Shorten the overview: move history to the logs.)" : "" }}
    stop: block
    always:
      - if: todo.total > agreed[vars.phase]
        do: [set: { sizes: "{{ concat(filter(vars.sizes, get(#, 0) != vars.phase), [[vars.phase, todo.total]]) }}" }]
      - { if: phase_done and not params.run_tests, to: next }
      - if: line_is_stale
        do:
          - say: '{{ vars.phase in map(overview.open, .id) ? "" : "Only its checklist ends a phase, so " + vars.phase + " is open again." }}'
          - mark: { path: "{{ overview_path }}", item: "{{ vars.phase }}", as: in_progress, count: "{{ progress }}" }
          - set: { edits: 0, failed: [] }
    on:
      hook.stop: { require: [readable, phases_kept, items_kept, all_ticked, tests_pass], to: next }
      drop:
        require: [readable]
        do:
          - note: '{{ len(dropped) > 0 ? "Dropped from the plan: " + join(dropped, ", ") : "" }}'
          - note: '{{ len(shortened) > 0 ? "Dropped: items of " + join(shortened, ", ") : "" }}'
        to: agreed
      hook.after_tool:
        # The ladder, for one command that keeps failing.
        - if: keeps_failing
          do: [notify: "`{{ attempt }}` keeps failing, so the agent will ask you how to go on."]
          to: stuck
        - if: command_failed
          do:
            - say: >-
                {{ ["If that failure was not expected, find its cause, fix it and log it in " + params.dir + "/errors.md.",
                "That has failed twice. Log it, and try another approach.",
                "That keeps failing. Question your assumptions, and amend " + here + "/spec.md if it is wrong."][min(failures, 2)] }}
            - set: { failed: "{{ concat(vars.failed, [attempt]) }}" }
        - if: len(vars.failed) > 0 and event.kind == "shell" and not event.failed and failures > 0
          do: [set: { failed: "{{ filter(vars.failed, {# != attempt}) }}" }]
        - if: not event.failed and len(outside(event.writes, params.dir)) > 0
          do:
            - set: { edits: "{{ vars.edits + 1 }}" }
            - say: '{{ vars.edits % max(params.nudge_every, 1) == 0 ? "If that finished an item, tick it in " + here + "/checklist.md." : "" }}'

  stuck:
    instructions: >-
      The same command has failed too often to try again. Log the attempts in {{ params.dir }}/errors.md.
      Then tell the person what fails, what you tried and what you would try next, ask how to go on, and stop.
    allow: { write: ["{{ params.dir }}"] }
    on:
      hook.prompt: { do: [set: { failed: [] }], to: work }

  done: { final: pass }

invariants:
  - { reach: work, only_via: agreed }
  - { reach: done, only_via: agreed }
