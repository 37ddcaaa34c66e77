version: 1
name: direct
description: A small, clear change. A few files, tests no worse than before, one commit.
extends: guardrails

params:
  max_files: { default: 3, description: "How many files may change, tests included." }
  commit: { default: true, description: Whether the work must be committed. }
  checks: { default: [], names: commands, description: Commands of the config that must pass. }
  strict: { default: true, description: "With false, max_files is a hint, and a removed test costs only one stop." }
  mechanical: { default: false, description: "The work is a rename or the like, of any number of files." }
  prose: { default: [], description: Globs for files whose change alone runs no tests. }
  escalate:
    default: 'ask the person for a deeper flow with `flowgate ask "..."`; they start it after "flowgate abort"'
    description: What the agent is told to do when the work outgrows this flow.

use:
  tests:
    module: tests-no-worse
    with: { prose: "{{ params.prose }}", strict: "{{ params.strict }}", writes: "{{ work_writes }}" }
  size:
    module: file-limit
    with:
      most: "{{ params.max_files }}"
      over: [{ if: params.mechanical, text: allow }, { if: params.strict, text: refuse }, { text: hint }]
      advice: "{{ params.escalate }}"
      writes: "{{ tests.code_written }}"
  commits: { module: commit-rules, with: { required: "{{ params.commit }}", single: true } }
  checks: { module: checks, with: { names: "{{ params.checks }}" } }

events:
  waive: { by: human, description: accept the tests as they are }

initial: work
states:
  work:
    instructions: [{ if: params.strict, text: "{{ how_to_work }}" }]
    on:
      hook.before_tool: { if: len(event.writes) > 0, require: [size.has_room, tests.have_baseline], do: [size.count] }
      hook.stop:
        # Work in another worktree keeps the run open, so that it is checked when it arrives.
        - { label: nothing has changed, if: len(authored()) == 0, do: [tell_of_other_worktrees] }
        # Entering the state anew lets a new concern about the tests have its one refusal.
        - { label: the tests raise a concern, if: tests.raise_concern, do: [tests.hold_once], to: work, forward: true }
        - label: the tests prove nothing
          if: tests.unproven
          require: [all_done]
          do: [commits.note_leftovers]
          to: unproven
        - { label: the change is finished, require: [all_done], do: [commits.note_leftovers], to: done }
      waive: { do: [tests.waive] }
  unproven: { final: partial }

guards:
  all_done: tests_no_worse and none_lost and few_files and checks.pass and committed and one_commit
  tests_no_worse: tests.no_worse
  none_lost: tests.none_lost
  few_files: size.kept_to
  committed: commits.committed
  one_commit: commits.only_one

actions:
  tell_of_other_worktrees:
    - notify:
        - if: len(authorship().elsewhere) > 0
          text: "Not checked until it is merged here, from another worktree: {{ list_of(authorship().elsewhere) }}"

let:
  how_to_work:
    all:
      - Make the change, with no plan.
      - { if: not params.mechanical, text: "Keep it to {{ params.max_files }} file{{ params.max_files == 1 ? '' : 's' }}." }
      - Write the test first where a test means something.
      - { if: params.commit, text: "Make one commit, or two for a bug: `test: ...`, then `fix: ...`." }
      - >-
        Report other problems that you notice, and leave them. Then stop, naming the change; flowgate runs the tests.
        If it needs more files, a new module or abstraction, research, or touches the data model or security,
        {{ params.escalate }}.
