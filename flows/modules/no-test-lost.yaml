version: 1
name: no-test-lost
description: Every test that ran before still runs.
exports: [none_lost, lost, all_listed, remember_unlisted, forget, note_lost]

params:
  whole: { default: true, description: Whether the whole suite is run. Otherwise no test is missed. }
  known: { default: [], description: The ids of the tests that ran before. }
  cases: { default: [], description: "The tests as they are written now, from test_cases()." }
  files: { default: [], description: Globs for the tests and their fixtures. }
  of_others: { default: [], description: The files of tests that others have changed. }
  waived: { default: false, description: Whether the person has accepted that files of tests are gone. }
vars:
  unlisted: { type: set } # the tests at the start, if the runner could not list them

guards:
  none_lost:
    expr: len(lost) == 0
    message: >-
      Tests that ran before are now skipped or gone: {{ list_of(lost) }}.
      Bring them back (`flowgate fire redo` opens the tests). Only the person can drop one, by replying "waive".

actions:
  remember_unlisted: [set: { unlisted: "{{ listed_by_runner ? [] : params.cases }}" }]
  forget: [set: { unlisted: [] }]
  note_lost:
    - note:
        - if: len(missing) > 0
          text: "Skipped or gone since others changed the tests: {{ list_of(missing, 10) }}"

let:
  suite: tests()
  listed_by_runner: suite.status not in ["broken", "timeout"] and len(params.known) > 0
  all_listed: len(vars.unlisted) == 0

  # A test is missed by its id. One that the runner did not list is missed by its text, or by its file.
  missing: [{ if: params.whole, value: "concat(ids_gone, texts_gone, files_gone)" }, { value: "[]" }]
  ids_gone: without(params.known, suite.passed, suite.failed)
  altered: labels(without(vars.unlisted, params.cases))
  texts_gone:
    - { if: all_listed, value: "[]" }
    - value: concat(without(altered, labels(params.cases)), named(suite.skipped, altered))
  files_gone:
    - { if: len(suite.passed) > 0 or params.waived, value: "[]" }
    - value: filter(within(authored(), params.files), not exists(#))

  # Where others have changed tests too, the agent answers for those that went from its own files.
  lost:
    - { if: len(missing) == 0 or len(params.of_others) == 0, value: missing }
    - value: uniq(concat(named(missing, dropped_by_agent), files_gone))
  dropped_by_agent: >-
    concat(test_changes().removed, test_changes().skipped) | filter(# contains " (") | map(split(#, " (")[0])
