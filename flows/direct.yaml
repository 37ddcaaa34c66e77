version: 1
name: direct
description: A small, clear change. A few files, tests no worse than before, one commit.
extends: guardrails

params:
  max_files: { default: 3, description: "How many files may change, tests included." }
  commit: { default: true, description: Whether the work must be committed. }
  strict:
    default: true
    description: With false, max_files is only a hint, and a test that is removed or skipped costs one stop.
  mechanical: { default: false, description: "The work is a rename or the like, of any number of files." }
  prose: { default: [], description: Globs for files whose change alone runs no tests. }
  escalate:
    default: 'ask the person for a deeper flow with `flowgate ask "..."`'
    description: What the agent is told to do when the work outgrows this flow.

events:
  waive: { by: human, description: accept the tests as they are }

initial: work
states:
  work:
    instructions: "{{ params.strict ? briefing : '' }}"
    on:
      hook.before_tool:
        if: len(event.writes) > 0
        require: [room_for_file, test_baseline(code_writes)]
        do:
          - say: '{{ outgrows ? "This is growing. If it needs a plan, " + params.escalate + "." : "" }}'
          - set: { written: "{{ take(written_now, params.max_files + 1) }}" }
      hook.stop:
        # With nothing changed, the agent is only answering or asking.
        - if: len(own.files) + len(own.elsewhere) == 0
        # Entering the state anew makes the next refusal the first again.
        - { if: new_concern, do: [set: { raised: "{{ concerns }}" }], to: work, forward: true }
        - if: not_proven
          require: [all_done]
          do: &last_notes [note: "{{ commits_left }}", note: "{{ files_left }}"]
          to: unproven
        - { require: [all_done], do: *last_notes, to: done }
      waive:
        do:
          - note: '{{ len(failing) + len(lost) > 0 ? "Waived: " + join(take(concat(failing, lost), 10), ", ") : "" }}'
          - set: { waived: "{{ concat(vars.waived, failing, lost) }}" }
  unproven: { final: partial }

guards:
  all_done: tests_no_worse and none_lost and few_files and committed and one_commit
  not_proven: tested and (cannot_tell or len(failing) + len(suite_change.bent) > 0)
  tests_no_worse:
    expr: not tested or len(failing) == 0 or suite_change.doubtful and run.refusals > 0
    message: >-
      {{ len(suite_change.broke) > 0 ? "Mend what fails: " + join(take(failing, 5), ", ")
      : "The tests are worse than before (" + suite_change.status + "). Mend that" }}.
      {{ suite_change.doubtful ? doubt : suite_change.was == "" ? no_baseline : "" }}
  none_lost:
    expr: not tested or len(lost) == 0 or not params.strict and run.refusals > 0
    message: >-
      Tests that ran before are now skipped or gone: {{ join(take(lost, 5), ", ") }}.
      {{ params.strict ? 'Bring them back. Only the person can drop one, by replying "waive".'
      : "If the task calls for that, say why and stop again; the person will be told. If not, bring them back." }}
  room_for_file:
    expr: not limited or len(work_writes) == 0 or len(touched) == 0 or len(own.files) + len(touched) <= params.max_files
    message: >-
      That makes {{ len(own.files) + len(touched) }} files, and a direct change has at most {{ params.max_files }}.
      Escalate: {{ params.escalate }}.
  few_files:
    expr: not limited or len(own.files) <= params.max_files
    message: >-
      {{ len(own.files) }} files changed ({{ join(take(own.files, 8), ", ") }}), and a direct change has at most
      {{ params.max_files }}. Escalate: {{ params.escalate }}.
  committed:
    expr: not params.commit or len(own.uncommitted) == 0
    message: >-
      Commit your work: {{ join(take(own.uncommitted, 20), ", ") }}.
      {{ len(mixed) > 0 ? "Stage only your own lines of " + join(take(mixed, 5), ", ") + "; the rest are not yours." : "" }}
  one_commit:
    expr: not too_many_commits or not can_squash
    message: >-
      A direct change is one commit, or `test: ...` and then `fix: ...` for a bug; there are {{ len(own_commits) }}.
      Squash them (`git reset --soft {{ own_commits[0].sha[:7] }} && git commit --amend`), or escalate: {{ params.escalate }}.

vars:
  written: [] # the first few files of code that were edited
  raised: [] # the concerns that have cost their one stop
  waived: []

let:
  briefing: >-
    "Make the change, with no plan" + (limited ? ", in at most " + string(params.max_files) + " files" : "")
    + ". Write the test first where a test means something. "
    + (params.commit ? "Make one commit, or two for a bug: `test: ...`, then `fix: ...`. " : "")
    + "Report other problems that you notice, and leave them. Then stop, naming the change; flowgate runs the tests. "
    + "If it needs more files, a new module or abstraction, research, or touches the data model or security, "
    + params.escalate + "."

  # The files.
  own: authorship()
  limited: params.strict and not params.mechanical
  touched: 'filter(work_writes, len(within(own.files, #)) == 0)'
  code_writes: without(work_writes, outside(within(work_writes, params.prose), test_files()))
  written_now: uniq(concat(vars.written, code_writes))
  outgrows: not params.strict and len(vars.written) <= params.max_files and len(written_now) > params.max_files
  mixed: without(own.uncommitted, without(own.uncommitted, own.shared))
  files_left: >-
    params.commit and len(own.unsure_uncommitted) > 0
    ? "Changed during the agent's commands, and not committed: " + join(take(own.unsure_uncommitted, 10), ", ") : ""

  # The tests.
  tested: len(outside(own.files, params.prose)) + len(within(own.files, test_files())) > 0
  suite_change: test_changes()
  failing: 'without(suite_change.worse and len(suite_change.broke) == 0 ? [suite_change.status] : suite_change.broke, vars.waived)'
  lost: without(concat(suite_change.removed, suite_change.skipped), vars.waived)
  concerns: 'concat(suite_change.doubtful ? failing : [], params.strict ? [] : lost)'
  new_concern: tested and len(without(concerns, vars.raised)) > 0
  # It was not green before and names no test, so there is nothing to compare.
  cannot_tell: suite_change.status in ["broken", "timeout"] or suite_change.status == "failed" and len(tests().failed) == 0
  doubt: >-
    "This may not be your doing" + (len(suite_change.others) == 0 ? "" : ": others changed "
    + join(take(suite_change.others, 3), ", ") + " since the tests last ran") + ". If it is not, leave it, say so and stop again."
  no_baseline: >-
    'There is no earlier result to compare with. If this failed before your change, tell the person, who can reply "waive".'

  # The commits. They can be squashed only while they are the last on the branch, and no one else has them.
  own_commits: filter(commits(), .own and not .merge)
  too_many_commits: params.commit and len(own_commits) > 1 and join(map(own_commits, .type), " ") != "test fix"
  can_squash: all(commits()[-len(own_commits):], .own and not .merge and not .pushed)
  commits_left: 'too_many_commits ? string(len(own_commits)) + " commits where one was due, which can no longer be squashed" : ""'
