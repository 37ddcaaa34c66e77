version: 1
name: cycle-work
description: What the agent has changed in one behavior's cycle, and what it must put back or commit.
exports:
  [test_unchanged, code_untouched, restored, just_restored, committed, commit_order, free_to_commit, commit_ids,
  put_back, source, before_test, remember_source, note_unrestored]

params:
  id: { default: "", description: The behavior. }
  tests: { default: [], description: Globs for the tests and what helps them. }
  test_file: { default: [], description: The paths at which the behavior's test may be. }
  inline: { default: false, description: Whether tests share their files with the source. }
  characterizes: { default: false, description: Whether the test records what the code does today. }
  commit: { default: true, description: Whether the work must be committed. }
  tcr: { default: false, description: Whether flowgate makes commits for the agent. }
  earlier: { default: [], description: The uncommitted files of earlier cycles that are all the agent's. }
  waived: { default: false, description: Whether the person has accepted source that a command changed. }
vars:
  before_test: [] # the source that was written before the test was seen

guards:
  test_unchanged:
    expr: params.inline or len(touched_tests) == 0
    message: >-
      {{ list_of(touched_tests, 20) }} changed after the test was seen.
      {{ put_back }} To mend the test, or to go on with it as it is, run `flowgate fire redo`.
  code_untouched:
    expr: not params.characterizes or len(source) == 0 or params.waived and len(edited_source) == 0
    message:
      all:
        - A characterization test must pass on the code as it was.
        - - { if: len(edited_source) > 0, text: "Put back {{ list_of(edited_source, 20) }}: your own lines only." }
          - text: >-
              {{ list_of(source, 20) }} changed during your commands, perhaps by the person: leave that, and ask them
              to reply "waive".
  restored:
    expr: len(still_broken) == 0
    message: The deliberate break is still in {{ list_of(still_broken, 20) }}. Take back exactly what you changed.
  committed: { expr: not params.commit or len(to_commit) == 0, message: "{{ commit_order }}" }

actions:
  remember_source: [set: { before_test: "{{ source }}" }]
  note_unrestored:
    - note:
        - if: len(authored("break")) > 0
          text: 'Not as before the deliberate break: {{ list_of(authored("break"), 20) }}'

let:
  own: authorship()
  source: outside(own.files, params.tests)
  edited_source: outside(own.named, params.tests)
  touched_tests: within(authored(run.state), params.tests)
  put_back:
    - { if: "len(within(concat(own.unsure, own.shared), params.tests)) == 0", text: Put that back. }
    - text: "That may be the person's doing: take back only what you edited yourself."

  still_broken: authorship("break").named
  just_restored: (len(event.writes) > 0 or event.command contains "git") and len(authored("break")) == 0

  # An acceptance test is written in one cycle, and committed in the later one that turns it green.
  left_from_earlier: within(without(git().uncommitted, changed()), params.earlier)
  to_commit: uniq(concat(own.uncommitted, within(left_from_earlier, params.test_file)))
  with_others_lines: common(to_commit, own.shared)
  free_to_commit: [{ if: params.commit and len(with_others_lines) == 0, value: to_commit }, { value: "[]" }]
  commit_order:
    all:
      - "Commit {{ params.id }} first, test and code together: {{ list_of(to_commit, 20) }}."
      - { if: len(with_others_lines) > 0, text: "Stage only your own lines of {{ list_of(with_others_lines, 20) }}." }
  commit_ids: commits() | filter(.own or params.tcr and .subject endsWith " (" + params.id + ")") | map(.sha)
