version: 1
name: subagents
description: Hand each task of a plan to a new subagent, and have its work reviewed twice.
extends: guardrails

params:
  plan: { default: PLAN.md, description: "The spec, with its tasks as a checklist." }
  checks: { default: [], names: commands, description: Commands of the config that must pass. }
artifacts: ["{{ params.plan }}", "reviews/**"]

# flowgate ticks the boxes.
deny: { write: ["{{ params.plan }}"] }

initial: look
states:
  look:
    always:
      - { label: a task is open, if: len(open) > 0, to: tasks }
      - { label: none is, do: [note: "{{ params.plan }} has no open task, such as `- [ ] text`"], to: no_plan }
  tasks:
    each: open
    flow: reviewed-task
    with:
      task: "{{ run.item.text }}"
      line: "{{ run.item.line }}"
      plan: "{{ params.plan }}"
      checks: "{{ params.checks }}"
    on: { flow.pass: done }
  done: { final: pass }
  no_plan: { final: fail }

let:
  open: checklist(params.plan).open
