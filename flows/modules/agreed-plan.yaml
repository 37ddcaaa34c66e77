version: 1
name: agreed-plan
description: No work comes before the plan is agreed, and from then on only the person changes it.
exports: [terms, kept, altered, just_altered, nothing_early, work_begins, bind, ask, note_early_work,
          note_confirmed_work, note_change]

params:
  terms: { type: list, description: "A digest of each promise. More may be added, but none may change or go." }
  files: { type: list, description: The spec and the plan. }
  dir: { type: string, description: The folder that may be written while planning. }
  phase: { type: string, description: What the receipt calls the phase. }
  since: { type: string, description: The state in which the plan is made. }

vars:
  terms: [] # as last agreed
  asked: false # about a change to them

guards:
  kept:
    expr: len(without(vars.terms, params.terms)) == 0
    message: >-
      A criterion, task, check, path or risk gate of {{ uniq(params.files) }} changed or went after it was agreed.
      Put it back, or say why and ask the person to reply "confirm".
  altered: { expr: not kept, message: The spec and the plan are as agreed. }
  just_altered: len(within(event.writes, params.files)) > 0 and run.state != params.since and not vars.asked and altered
  nothing_early:
    expr: len(to_undo) == 0
    message: >-
      {{ to_undo }} changed before the plan was agreed. Undo what you changed, or ask the person to reply "confirm".
  # Undoing an early change is not beginning the work.
  work_begins: len(outside(event.writes, params.dir)) > 0 and len(outside(event.writes, params.dir, early.files)) > 0

actions:
  bind: [set: { terms: "{{ params.terms }}", asked: false }]
  ask:
    - set: { asked: true }
    - notify: The agent has changed or dropped a part of the agreed plan. Reply "confirm" to accept that.
    - say: >-
        That changes what was agreed. Put it back or, if the person wants it, finish the edit, run
        `flowgate ask 'Reply "confirm" to accept this change to the plan: ...'` and stop.
  note_early_work:
    - note: [{ if: len(early.files) > 0, text: "Changed before the plan was agreed: {{ early_files }}" }]
  note_confirmed_work:
    - note: [{ if: len(early.files) > 0, text: "You confirmed work from before the plan: {{ early_files }}" }]
  note_change:
    - note: [{ if: altered, text: "You confirmed a change to the agreed spec or plan of phase {{ params.phase }}" }]

let:
  early: authorship(params.since)
  early_files: list_of(early.files, 10)
  # Only a file that is surely and wholly the agent's is ordered undone.
  to_undo: without(early.named, early.shared)
