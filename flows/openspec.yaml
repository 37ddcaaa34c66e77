version: 1
name: openspec
description: An OpenSpec change. Propose it, have it approved, then apply its tasks.
extends: guardrails

params:
  change: { type: string, description: The name of its folder in openspec/changes. }
  tasks: { default: [], description: "The numbers of the tasks to do now. By default, all." }
  checks: { default: [], names: commands, description: Commands of the config that must pass. }
artifacts: ["openspec/changes/{{ params.change }}/**"]

use:
  tasks: { module: spec-tasks, with: { dir: "{{ dir }}", only: "{{ params.tasks }}" } }
  tests: { module: tests-no-worse, with: { writes: "{{ work_writes }}" } }
  checks: { module: checks, with: { names: "{{ params.checks }}" } }
  draft: hands-off

events:
  approve: { by: human, assent: true, phrases: [approve, approved, lgtm, go ahead] }
  confirm: { by: human, description: accept an edit to the agreed documents or tasks }
  waive: { by: human, description: accept the tests as they are }

initial: look
states:
  look:
    enter: [tasks.begin]
    always:
      - { label: the change is written, if: proposed, do: [tasks.agree], to: apply }
      - { label: it is not, to: propose }

  propose:
    instructions: >-
      Write the change in {{ dir }}, and no code: proposal.md, the deltas in specs/CAPABILITY/spec.md, design.md if it
      needs one, and tasks.md. Use the project's OpenSpec skills, or `openspec instructions`, and `openspec validate`.
      Then show it to the person, ask them to reply "approve", and stop.
    allow: { write: ["{{ dir }}"] }
    on:
      approve: { require: [proposed], do: [draft.note_accepted, tasks.agree], to: apply }

  apply:
    instructions: >-
      Read the change in {{ dir }}, and do {{ tasks.wanted }} in order.
      {{ tasks.how_to_tick }} Then stop; flowgate runs the tests. Archiving comes after this run.
    deny: { shell: [openspec archive], write: [openspec/changes/archive] }
    stop: block
    always: { label: a box is ticked or opened, if: tasks.boxes_moved, do: [tasks.credit_ticks] }
    on:
      hook.before_tool: { label: a call writes, if: len(event.writes) > 0, require: [tests.have_baseline] }
      hook.after_tool: { label: the agent's test run passes, if: tasks.ran_tests, do: [tasks.credit_tests] }
      hook.stop:
        - { label: the tests raise a doubt, if: tests.raise_concern, do: [tests.hold_once], to: apply, forward: true }
        - { label: little is proven, if: tests.unproven or tasks.nothing_done, require: [all_done], to: unproven }
        - { label: every task is done, require: [all_done], to: done }
      confirm: { require: [tasks.listed], do: [tasks.agree] }
      waive: { do: [tests.waive] }

  done: { enter: [tasks.note_empty_ticks], final: pass }
  unproven: { enter: [tasks.note_empty_ticks], final: partial }

guards:
  all_done: tasks.kept and tasks.finished and tests.no_worse and tests.none_lost and checks.pass
  proposed: has_proposal and has_deltas and tasks.listed
  has_proposal: { expr: doc(dir + "/proposal.md").lines > 0, message: "Write {{ dir }}/proposal.md." }
  has_deltas:
    expr: >-
      len(grep("(?i)^## +(ADDED|MODIFIED|REMOVED|RENAMED) +Requirements", dir + "/specs/**/*.md")) > 0
      or data(dir + "/.openspec.yaml").skip_specs == true
    message: >-
      {{ dir }}/specs needs a delta, under a heading such as `## ADDED Requirements`.
      If no behaviour changes, put `skip_specs: true` in {{ dir }}/.openspec.yaml.

let:
  dir: '"openspec/changes/" + params.change'
