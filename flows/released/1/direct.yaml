version: 1
name: direct
description: A small, clear change. A few files, tests no worse than before, one commit.
extends: guardrails

params:
  max_files: { default: 3, description: "How many files may change, tests included." }
  commit: { default: true, description: Whether the work must be committed. }
  escalate:
    default: 'ask the person for a deeper flow with `flowgate ask "..."`'
    description: What the agent is told to do when the work outgrows this flow.

vars:
  # The suite at the start. The lists can be long, so these are keys for kept().
  was: ""
  passing: ""
  failing: ""

let:
  # The further files that a tool call is about to change.
  touched: 'filter(work_writes, len(within(changed(), #)) == 0)'
  suite: tests()
  newly_failing: without(suite.failed, kept(vars.failing))
  lost: without(concat(kept(vars.passing), kept(vars.failing)), suite.passed, suite.failed)
  has_no_tests: suite.status in ["empty", "no_runner"] and len(suite.passed) == 0
  # It was not green before and names no test, so there is nothing to compare.
  cannot_tell: suite.status != "passed" and len(suite.passed) + len(suite.failed) == 0
  loose: without(changed(), without(changed(), git().uncommitted))

guards:
  all_done: few_files and tests_no_worse and none_lost and committed and one_commit
  room_for_file:
    expr: len(touched) == 0 or len(changed()) + len(touched) <= params.max_files
    message: >-
      That makes {{ len(changed()) + len(touched) }} files, and a direct change has at most {{ params.max_files }}.
      Escalate: {{ params.escalate }}.
  few_files:
    expr: len(changed()) <= params.max_files
    message: >-
      {{ len(changed()) }} files changed ({{ join(take(changed(), 8), ", ") }}), and a direct change has at most
      {{ params.max_files }}. Undo what is not needed, or escalate: {{ params.escalate }}.
  tests_no_worse:
    expr: >-
      len(newly_failing) == 0 and (suite.status in ["passed", vars.was] or suite.status == "failed" and len(suite.failed) > 0
      or has_no_tests and vars.was in ["empty", "no_runner"])
    message: >-
      The tests are worse than before ({{ vars.was }}, now {{ suite.status }}).
      {{ len(newly_failing) > 0 ? "Mend what fails: " + join(take(newly_failing, 5), ", ") + "." : "Mend that." }}
  none_lost:
    expr: len(lost) == 0
    message: >-
      Tests that ran before are now skipped or gone: {{ join(take(lost, 5), ", ") }}.
      Put them back. Only the person can drop one, by replying "waive".
  committed:
    expr: not params.commit or len(loose) == 0
    message: "Commit your work: {{ join(loose, ', ') }}."
  one_commit:
    expr: not params.commit or len(commits()) <= 1 or join(map(commits(), .type), " ") == "test fix"
    message: >-
      A direct change is one commit, or `test: ...` and then `fix: ...` for a bug; there are {{ len(commits()) }}.
      Squash them (`git reset --soft {{ commits()[0].sha[:7] }} && git commit --amend`), or escalate: {{ params.escalate }}.

events:
  waive: { by: human, description: accept that tests are gone }

initial: work
states:
  work:
    enter:
      - set: { was: "{{ suite.status }}", passing: "{{ keep(suite.passed) }}", failing: "{{ keep(suite.failed) }}" }
    instructions: >-
      Make the change, with no plan, in at most {{ params.max_files }} files. Write the test first where a test means something.
      {{ params.commit ? "Make one commit, or two for a bug: `test: ...`, then `fix: ...`." : "" }}
      Report other problems that you notice, and leave them. Then stop, naming the change; flowgate runs the tests.
      If it needs more files, a new module or abstraction, research, or touches the data model or security, {{ params.escalate }}.
    on:
      hook.before_tool: { if: len(event.writes) > 0, require: [room_for_file] }
      hook.stop:
        # With nothing changed, the agent is only answering or asking.
        - if: len(changed()) == 0
        - if: has_no_tests
          require: [all_done]
          do: [notify: "No tests ran: the project has none, or no runner was found. Nothing has checked this change."]
          to: done
        - if: cannot_tell
          require: [all_done]
          do: [notify: "The tests were not green before and are not now ({{ suite.status }}), so nothing has checked this change."]
          to: unproven
        - { require: [all_done], to: done }
      waive:
        do:
          - set:
              was: "{{ has_no_tests and suite.status == 'empty' ? 'empty' : vars.was }}"
              passing: "{{ keep(without(kept(vars.passing), lost)) }}"
              failing: "{{ keep(without(kept(vars.failing), lost)) }}"
  unproven: { final: partial }
