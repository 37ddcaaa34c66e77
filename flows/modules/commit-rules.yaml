version: 1
name: commit-rules
description: The agent commits its own work. It is never told to commit or rewrite anyone else's.
exports: [own, rewritable, uncommitted, order, committed, subjects_fit, only_one, being_made, note_leftovers]

params:
  required: { default: true, description: Whether the work must be committed. }
  types: { default: [], description: "The types that a subject may have. With none, any subject will do." }
  single: { default: false, description: "Whether the work is one commit, or a test and then its fix." }
  since: { default: "", description: The state from whose entry the work is counted. By default it is all of it. }

guards:
  committed: { expr: len(uncommitted) == 0, message: "{{ order }}" }
  subjects_fit:
    expr: len(to_reword) == 0
    message: >-
      Reword "{{ to_reword[0].subject }}" as `type(scope): text`. The scope is optional, and the type is one of
      {{ join(params.types, ", ") }}.
  only_one:
    expr: not too_many or len(rewritable) < len(own)
    message: >-
      This change is one commit, or `test: ...` and then `fix: ...` for a bug; there are {{ len(own) }}.
      Squash them: `git reset --soft {{ own[0].sha[:7] }} && git commit --amend`.

actions:
  # The agent may not be told to put these right, so the person hears of them.
  note_leftovers:
    - note:
        - if: too_many
          text: "{{ len(own) }} commits where one was due, which can no longer be squashed"
    - note:
        - if: len(misnamed) > 0
          text: "Not of the form `type(scope): text`, and too late to reword: {{ list_of(map(misnamed, .subject)) }}"
    - note:
        - if: params.required and len(work.unsure_uncommitted) > 0
          text: "Changed during the agent's commands, and not committed: {{ list_of(work.unsure_uncommitted, 10) }}"

let:
  # Whether the tool call runs `git commit`. The first test spares most calls the parsing.
  being_made: >-
    event.command contains "commit" and any(calls(event.command), .program == "git" and "commit" in .operands)

  work: authorship(params.since)
  uncommitted: [{ if: params.required, value: work.uncommitted }, { value: "[]" }]
  with_others_lines: common(uncommitted, work.shared)
  order:
    all:
      - "Commit your work: {{ list_of(uncommitted, 20) }}."
      - if: len(with_others_lines) > 0
        text: Stage only your own lines of {{ list_of(with_others_lines) }}; the rest are not yours.

  made: commits(params.since)
  own: filter(made, .own and not .merge)
  # A commit can be rewritten only while no one else has it, and no one else's lies on top of it.
  rewritable: made[(findLastIndex(made, not .own or .merge or .pushed) ?? -1) + 1:]
  too_many: params.required and params.single and len(own) > 1 and map(own, .type) != ["test", "fix"]
  misnamed:
    - if: params.required and len(params.types) > 0
      value: filter(own, .type not in params.types and .subject not startsWith "Merge ")
    - value: "[]"
  to_reword: filter(misnamed, .sha in map(rewritable, .sha))
