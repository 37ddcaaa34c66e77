version: 1
name: reviewed-task
description: A subagent builds one task. A second reviews it against the spec, and then a third for quality.

params:
  task: { type: string, description: The task's text. }
  line: { type: int, description: Where its box is. }
  plan: { type: string, description: The file that holds it. }
  checks: { default: [], names: commands, description: Commands of the config that must pass. }
vars:
  spec: { type: string, default: "{{ spec_text }}" }
artifacts: ["{{ params.plan }}", "reviews/**"]

use:
  tests: { module: tests-no-worse, with: { writes: "{{ writes }}" } }
  checks: { module: checks, with: { names: "{{ params.checks }}" } }
  spec: { module: review, with: { file: reviews/spec.json, state: spec_review } }
  quality: { module: review, with: { file: reviews/quality.json, state: quality_review } }

events:
  waive: { by: human, description: accept the tests as they are }

initial: build
states:
  build:
    enter: [spec.ask, quality.ask]
    instructions: >-
      Task: {{ params.task }}. A new executor subagent does it, and is given the task, the spec in {{ params.plan }}
      and any findings about it in reviews/. The main agent writes nothing.
    stop: block
    deny: { write: [reviews] }
    on:
      hook.before_tool: { label: a call writes, if: len(writes) > 0, require: [by_executor, tests.have_baseline] }
      hook.subagent_stop:
        label: the executor is done
        if: by_executor
        require: [has_work, plan_kept, tests.no_worse, tests.none_lost, checks.pass]
        to: spec_review
      waive: { do: [tests.waive] }

  spec_review:
    instructions: >-
      A new verifier subagent reads the change and writes reviews/spec.json. Does it do all that
      "{{ params.task }}" and {{ params.plan }} ask, and nothing more? Style is for the next review.
    stop: block
    allow: { write: [reviews/spec.json] }
    on:
      hook.before_tool: { label: a call writes, if: len(event.writes) > 0, require: [spec.by_verifier] }
      hook.after_tool: { label: the verdict is written, if: spec.just_written, do: [spec.seal] }
      hook.subagent_stop:
        - { label: the work changed, if: len(authored(run.state)) > 0, to: build }
        - { label: it falls short, if: spec.found_fault, do: [say: "Mend: {{ spec.reasons }}"], to: build }
        - { label: it meets the spec, if: spec.by_verifier, require: [spec.written], to: quality_review }

  quality_review:
    instructions: >-
      Another verifier subagent reads the change and writes reviews/quality.json. Is it clear, simple and in the
      project's style, and would its tests notice a fault?
    stop: block
    allow: { write: [reviews/quality.json] }
    on:
      hook.before_tool: { label: a call writes, if: len(event.writes) > 0, require: [quality.by_verifier] }
      hook.after_tool: { label: the verdict is written, if: quality.just_written, do: [quality.seal] }
      hook.subagent_stop:
        - { label: the work changed, if: len(authored(run.state)) > 0, to: build }
        - { label: it needs work, if: quality.found_fault, do: [say: "Mend: {{ quality.reasons }}"], to: build }
        - { label: little is proven, if: quality.by_verifier and tests.unproven, require: [reviewed], to: unproven }
        - { label: it is sound, if: quality.by_verifier, require: [reviewed], to: done }

  done: { enter: [tick], final: pass }
  unproven: { enter: [tick], final: partial }

invariants:
  - { reach: quality_review, only_via: spec_review }
  - { reach: done, only_via: quality_review }

guards:
  by_executor: { expr: event.agent == "executor", message: Hand the task to a new executor subagent. }
  has_work: { expr: len(authored()) > 0, message: Nothing has changed for this task. }
  plan_kept:
    expr: spec_text == vars.spec
    message: "{{ params.plan }} has changed. Put back what you changed; if the person did it, ask them to start again."
  reviewed: quality.written and plan_kept

actions:
  tick: [mark: { path: "{{ params.plan }}", item: "line {{ params.line }}", as: done }]

let:
  writes: work(event.writes)
  spec_text: digest(doc(params.plan).text)
