version: 1
name: triage
description: Send each request down the flow that fits it. A question costs nothing.
extends: guardrails

progress: >-
  {{ roadmap.total == 0 ? "" : "Roadmap: " + string(roadmap.done) + " of " + string(roadmap.total) + " phases done"
     + (len(roadmap.open) == 0 ? "." : "; now phase " + roadmap.current.id + ", " + roadmap.current.title + ".") }}

# Nothing here runs a test or asks what changed, so a question leaves no trace.
let:
  roadmap: phases(".se/roadmap.md")
  said: lower(trim(event.text, " \t\r\n.!"))
guards:
  changes_nothing:
    expr: len(work_writes) == 0
    message: >-
      Choose a flow before the first edit: run `flowgate fire direct` (clear, and at most 3 files),
      `flowgate fire light` (broad or fuzzy) or `flowgate fire full` (both). In doubt go deeper.
  says_go_direct: said == "go direct"
  says_go_light: said == "go light"

events:
  direct: { description: "clear and narrow: a testable outcome, 1-3 files, no new module, schema or auth change" }
  light: { description: "clear but broad, or fuzzy but small" }
  full: { description: "fuzzy and broad, or a whole product" }
  diagnose: { description: an audit }
  roadmap: { description: an edit to the roadmap }

on: { flow.pass: done }

initial: classify
states:
  classify:
    instructions: >-
      Just answer a question. Before you change anything, say in a sentence how you read the request, fire one of
      these, and go on; offer no choice. In doubt go deeper. The person's wish comes first, by its meaning and not
      by a word: "just do it" is direct unless unsafe, "let's think it through" is full, and both at once are full.
      {{ len(roadmap.open) > 0 ? '"Continue" is full, which takes up phase ' + roadmap.current.id + " of the roadmap." : "" }}
    on:
      hook.before_tool: { if: len(event.writes) > 0, require: [changes_nothing] }
      direct: direct
      light: light
      full: full
      diagnose: diagnose
      roadmap: roadmap

  # The agent's events only lead deeper. A prompt is the person's, and may lead back.
  direct:
    flow: direct
    with: { escalate: "run `flowgate fire light`" }
    on:
      light:
        do: &set_aside [say: "If you have edits of your own so far, set them aside; they come back under a task of the plan."]
        to: light
      full: { do: *set_aside, to: full }
  light:
    flow: light
    on:
      full: full
      hook.prompt: { if: says_go_direct, to: direct }
  full:
    flow: full
    on:
      hook.prompt:
        - { if: says_go_direct, to: direct }
        - { if: says_go_light, to: light }

  diagnose: { flow: diagnose }
  roadmap: { flow: roadmap }
