version: 1
name: feature-spec
description: The spec of a whole feature, and the questions that lead to it.
exports: [how_to_clarify, format, paths, ready, is_draft]

params:
  dir: { type: string, description: The .se folder. }
  file: { type: string, description: The spec in hand. }
  sections: { type: list, description: "Those that it must have, besides What we're building." }
  vague: { type: list, description: A criterion with one of these cannot be checked. }

guards:
  ready:
    expr: >-
      "what we're building" in doc(params.file).sections and len(it.missing) + len(it.vague) + len(it.asks) == 0
      and len(it.criteria) >= 3 and len(it.non_goals) >= 2
    message: >-
      {{ params.file }} needs all its sections, no open [[ ASK ]], three or more criteria that can be checked
      (it has {{ len(it.criteria) }}) and two or more non-goals (it has {{ len(it.non_goals) }}).
  is_draft:
    expr: it.status == "draft"
    message: "{{ params.file }} needs the line `**Status:** draft`; only the person's approval makes it accepted."

let:
  it: "spec(params.file, {vague: params.vague, feature_sections: params.sections})"
  paths: outside(files(params.dir + "/specs/*.md"), params.dir + "/specs/phase-*")
  how_to_clarify:
    text: >-
      Find out what the person wants, one topic a question, usually 3-6, skipping what the code answers: outcome and
      users, scale, auth, ranked non-functional needs, non-goals (two or more), constraints. They may accept
      defaults that you state. Decide no design yet.
  format:
    text: >-
      {{ params.dir }}/specs/SLUG.md: a line `**Status:** draft`, and the `##` sections What we're building,
      Non-goals (2+ bullets), Acceptance criteria (3+ bullets, each something that can be observed),
      {{ join(without(params.sections, "Non-goals", "Acceptance criteria"), ", ") }}.
