version: 1
name: kiro
description: A Kiro spec. Requirements, design and tasks are each approved, and then the tasks are done.
extends: guardrails

params:
  spec: { type: string, description: The name of its folder in .kiro/specs. }
  tasks: { default: [], description: "The numbers of the tasks to do now. By default, all but the optional ones." }
  checks: { default: [], names: commands, description: Commands of the config that must pass. }
artifacts: [".kiro/specs/{{ params.spec }}/**"]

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
      - { label: the spec is written, if: has_needs and has_design and tasks.listed, do: [tasks.agree], to: execute }
      - { label: it is not, to: requirements }

  requirements:
    instructions: >-
      Write {{ dir }}/requirements.md: numbered requirements, each with a user story and numbered criteria as
      "WHEN ... THE system SHALL ...". For a bug write bugfix.md: current, expected and unchanged behavior. {{ ask }}
    allow: { write: ["{{ dir }}/{requirements.md,bugfix.md,.config.kiro}"] }
    on: { approve: { require: [has_needs], do: [draft.note_accepted, tasks.agree], to: design } }

  design:
    instructions: "Write {{ dir }}/design.md: architecture, interfaces, data, errors and how to test. {{ ask }}"
    allow: { write: ["{{ dir }}"] }
    deny: { write: ["{{ dir }}/tasks.md"] }
    on: { approve: { require: [has_design], do: [draft.note_accepted, tasks.agree], to: tasks } }

  tasks:
    instructions: "Write {{ dir }}/tasks.md, each task as `- [ ] 1.1 text` over `_Requirements: 1.2_`. {{ ask }}"
    allow: { write: ["{{ dir }}"] }
    on: { approve: { require: [tasks.listed], do: [draft.note_accepted, tasks.agree], to: execute } }

  execute:
    instructions: >-
      Read the spec in {{ dir }}, and do {{ tasks.wanted }} in order. A task marked `*` is optional.
      {{ tasks.how_to_tick }} Then stop; flowgate runs the tests.
    stop: block
    always: { label: a box is ticked or opened, if: tasks.boxes_moved, do: [tasks.credit_ticks] }
    on:
      hook.before_tool: { label: a call writes, if: len(event.writes) > 0, require: [tests.have_baseline] }
      hook.after_tool: { label: the agent's test run passes, if: tasks.ran_tests, do: [tasks.credit_tests] }
      hook.stop:
        - { label: the tests raise a doubt, if: tests.raise_concern, do: [tests.hold_once], to: execute, forward: true }
        - { label: little is proven, if: tests.unproven or tasks.nothing_done, require: [all_done], to: unproven }
        - { label: every task is done, require: [all_done], to: done }
      confirm: { require: [tasks.listed], do: [tasks.agree] }
      waive: { do: [tests.waive] }

  done: { enter: [tasks.note_empty_ticks], final: pass }
  unproven: { enter: [tasks.note_empty_ticks], final: partial }

guards:
  all_done: tasks.kept and tasks.finished and tests.no_worse and tests.none_lost and checks.pass
  has_needs:
    expr: len(grep(`\S`, dir + "/{requirements,bugfix}.md")) > 0
    message: Write {{ dir }}/requirements.md, or bugfix.md for a bug.
  has_design: { expr: doc(dir + "/design.md").lines > 0, message: "Write {{ dir }}/design.md." }

let:
  dir: '".kiro/specs/" + params.spec'
  ask: { text: 'Keep what is there, follow any .kiro/steering, and write no code. Ask the person for "approve".' }
