version: 1
name: tests-no-worse
description: The suite is no worse than before the agent's work, and no test has gone unasked.
exports: [have_baseline, no_worse, none_lost, raise_concern, unproven, code_written, hold_once, waive]

params:
  prose: { default: [], description: Globs for files whose change alone runs no tests. }
  strict: { default: true, description: "With false, a test that is removed or skipped costs one stop." }
  writes: { default: [], description: The work files that the tool call in hand writes. }
vars:
  raised: { type: set } # the concerns that have cost their one stop
  waived: { type: set }

guards:
  no_worse:
    expr: not due or len(failing) == 0 or suite.doubtful and was_held
    message:
      - if: suite.doubtful
        text: >-
          {{ len(suite.broke) > 0 ? "Newly failing" : "The tests are worse than before" }}: {{ list_of(failing) }}.
          This may not be your doing{{ what_others_did }}. If it is, mend it. If not, say so and stop again.
      - if: suite.was == ""
        text: >-
          {{ mend }} There is no earlier result to compare with. If this failed before your change, tell the person,
          who can reply "waive".
      - text: "{{ mend }}"
  none_lost:
    expr: not due or len(lost) == 0 or not params.strict and was_held
    message:
      all:
        - "Tests that ran before are now skipped or gone: {{ list_of(lost) }}."
        - - { if: params.strict, text: 'Bring them back. Only the person can drop one, by replying "waive".' }
          - text: If the task calls for that, say why and stop again; the person will be told. If not, bring them back.

actions:
  hold_once: [add: { raised: "{{ concerns }}" }]
  waive:
    - note: [{ if: len(failing) + len(lost) > 0, text: "Waived: {{ list_of(concat(failing, lost), 10) }}" }]
    - add: { waived: "{{ concat(failing, lost) }}" }

let:
  # Prose is code all the same if it is a fixture, or has examples that a runner may check.
  code_written: >-
    filter(params.writes, len(outside(#, params.prose)) + len(within(#, test_files())) > 0
    or # matches "[.](md|rst|txt)$" and doc(#).text contains ">>> ")
  due: >-
    len(outside(authored(), params.prose)) + len(within(authored(), test_files())) > 0
    or any(within(authored(), "**/*.{md,rst,txt}"), doc(#).text contains ">>> ")
  have_baseline: test_baseline(code_written)

  suite: test_changes()
  # Where the runner names no test, its status stands for them all.
  broken: [{ if: suite.worse and len(suite.broke) == 0, value: "[suite.status]" }, { value: suite.broke }]
  failing: without(broken, vars.waived)
  lost: without(concat(suite.removed, suite.skipped), vars.waived)

  mend:
    - { if: len(suite.broke) > 0, text: "Mend what fails: {{ list_of(failing) }}." }
    - text: The tests are worse than before ({{ suite.status }}). Mend that.
  what_others_did:
    - if: len(suite.others) > 0
      text: ", since others changed {{ list_of(suite.others, 3) }} after the last test run"

  # A concern is worth one refused stop, and after that a note.
  concerns: 'concat(suite.doubtful ? failing : [], params.strict ? [] : lost)'
  raise_concern: due and len(without(concerns, vars.raised)) > 0
  was_held: run.refusals > 0

  # A suite that was not green before, and names no test, leaves nothing to compare.
  cannot_tell: suite.status in ["broken", "timeout"] or suite.status == "failed" and len(tests().failed) == 0
  # Any other failure gets this far only in a flow that does without no_worse, and so has accepted it.
  let_stand: len(failing) > 0 and suite.doubtful and was_held
  none_left: suite.status == "empty" and len(lost) > 0
  unproven: due and (cannot_tell or let_stand or none_left or len(suite.masked) > 0)
