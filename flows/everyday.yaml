version: 1
name: everyday
description: Let ordinary work go ahead, check it at the stop, and say what needs a look.
extends: triage

params:
  prose:
    description: Globs for files whose change alone runs no tests.
    default:
      - "**/*.{md,markdown,rst,adoc,png,jpg,jpeg,gif,webp,svg,ico,pdf}"
      - "**/{README,LICENSE,LICENCE,NOTICE,AUTHORS,CHANGELOG,CHANGES,NOTES,TODO}{,.txt}"

states:
  # A change with no flow chosen is a direct one, whether an edit makes it or a script.
  classify:
    quiet: true
    instructions: [{ if: event.agent == "" and event.name != "hook.plan_accepted", text: "{{ how_to_work }}" }]
    on:
      hook.before_tool:
        { label: the first edit, if: len(event.writes) > 0 and len(work_writes) > 0, require: null, to: direct }
      hook.stop: { label: a script changed files, if: has_changed, require: null, to: direct, forward: true }
      # The person has seen how large the work is, so it gets no hint about its size.
      hook.plan_accepted: [do: [set: { mechanical: true }]]

  direct:
    quiet: true
    instructions: null
    with:
      strict: false
      commit: false
      prose: "{{ params.prose }}"
      escalate: run `flowgate fire light`

let:
  how_to_work:
    all:
      - >-
        Work as usual; when you stop, your changes are tested. Only for broad or unclear work, first run
        `flowgate fire light` (one planned phase), `full` (a product) or `plan` (long work in phases).
      - "{{ how_to_continue }}"
      - if: exists(se_dir)
        text: If asked for one step alone, `flowgate fire only step=clarify|spec|decision|risks`.
