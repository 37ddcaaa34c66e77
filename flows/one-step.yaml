version: 1
name: one-step
description: "One step of the full flow by itself: clarify, write a spec, record a decision or review the risks."
extends: se-folder

params:
  step: { default: clarify, values: [clarify, spec, decision, risks], description: Which one. }
  spec_sections:
    default: [Non-goals, Acceptance criteria, Edge cases, Trade-offs, Open questions]
    description: The sections that a spec must have, besides What we're building.
  vague_phrases:
    default: [works correctly, functions properly, is implemented, should work, behaves as expected, works well]
    description: A criterion with one of these cannot be checked.
artifacts+: ["{{ adr_dir }}/**"]

use:
  draft:
    module: feature-spec
    with: { dir: "{{ params.dir }}", file: "{{ new_spec }}", sections: "{{ params.spec_sections }}",
            vague: "{{ params.vague_phrases }}" }
  decisions: { module: decisions, with: { folder: "{{ adr_dir }}" } }

events:
  approve: { by: human, assent: true, phrases: [approve, approved, accept, lgtm] }
  cancel: { by: main, description: the person no longer wants this }

on: { cancel: dropped }
always: [{ label: the folder is new, if: se.is_new, do: [se.ignore] }]

initial: choose
states:
  choose:
    always:
      - { label: a spec is wanted, if: params.step == "spec", to: spec }
      - { label: a decision, if: params.step == "decision", to: decision }
      - { label: a review of risks, if: params.step == "risks", to: risks }
      - to: clarify

  clarify:
    instructions: >-
      {{ draft.how_to_clarify }} Write no file. Then sum up what they want, and stop: they reply "approve".
    allow: { write: [] }
    on: { approve: done }

  spec:
    instructions: >-
      Ask the person what you cannot know, and write a new {{ draft.format }}
      Show it to them and stop. Revise it until they reply "approve".
    allow: { write: ["{{ params.dir }}/specs/*.md"] }
    deny: { write: ["{{ params.dir }}/specs/phase-*"] }
    confirm: { write: ["{{ without(draft.paths, [new_spec]) }}"] } # nothing is overwritten unasked
    on:
      hook.stop: { label: it is written, if: spec_written, require: [draft.ready, draft.is_draft] }
      approve:
        require: [spec_written, draft.ready, draft.is_draft]
        do: [mark: { path: "{{ new_spec }}", item: status, as: accepted }]
        to: done

  decision:
    instructions: Record the decision as {{ decisions.format }} Ask the person what you cannot know. Then stop.
    allow: { write: ["{{ adr_dir }}"] }
    on:
      hook.stop: { label: it is written, if: len(decisions.added) > 0, require: [decisions.in_order], to: done }

  risks:
    instructions: >-
      Review the change that the person has in mind, before it is made, for what could not be undone: rewritten git
      history, deleted files, a dropped dependency, a schema change, an unsafe shell line, a change to remote state.
      Write {{ risks_file }} with `risk_gates: []`, or a YAML list of {kind, reason, confirmation} for a plan to take
      over. Warn of lesser risks in prose, and score none. Tell the person what you found, and stop.
    stop: block
    allow: { write: ["{{ risks_file }}"] }
    on:
      hook.stop: { require: [risks_listed], to: done }

  done: { final: pass }
  dropped: { final: fail }

guards:
  spec_written: { expr: new_spec != "", message: "No new spec has been written in {{ params.dir }}/specs." }
  risks_listed:
    expr: >-
      fresh(risks_file) and all(plan(risks_file).gates, .reason != "")
      and (len(plan(risks_file).gates) > 0 or doc(risks_file).text matches `risk_gates: *\[ *\]`)
    message: Write {{ risks_file }} with `risk_gates`, and a reason for each.

let:
  new_spec: find(draft.paths, fresh(#)) ?? ""
  risks_file: params.dir + "/risks.md"
  adr_dir: [{ if: charter, text: .claude/knowledge/adr }, { text: "{{ params.dir }}/adr" }]
