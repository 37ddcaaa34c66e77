version: 1
name: sealed-tests
description: The tests are sealed on entering the state green. The agent leaves them so, and none goes missing.
exports:
  [unchanged, none_lost, edited, lost, wrote_inline, cases, sealed, differing, all_listed,
  begin, seal, forget, note_lost]

params:
  files: { default: [], description: Globs for the tests and their fixtures. }
  inline: { default: [], description: Globs for source files that hold their own tests. }
  whole: { default: true, description: Whether the whole suite is run. Otherwise no test is missed. }
  ids_gone: { default: [], description: The ids that ran before and no longer do. }
  waived: { default: false, description: Whether the person has accepted that files of tests are gone. }
  open: { default: false, description: Whether the tests may be edited after all. }
  renamed: { default: false, description: Whether those that are gone have only changed their names. }
vars:
  first_files: { type: set } # the files of tests at the start
  unlisted: { type: set } # the tests at the start, if the runner could not list them
  sealed: { type: set } # each test as `name@digest`
  sealed_inline: { type: set } # those of them that are in source files

guards:
  unchanged:
    expr: params.open or len(edited) == 0
    message:
      all:
        - "Tests changed and were not seen failing since: {{ list_of(edited) }}."
        - - { if: len(own_edits) > 0, text: "Take back your own edits to {{ list_of(own_edits) }}, or" }
          - text: To go on,
        - - { if: 'run.state in ["green", "refactor"]', text: run `flowgate fire redo`. }
          - text: see one fail.
  none_lost:
    expr: len(lost) == 0 or params.renamed
    message: >-
      Tests that ran before are now skipped or gone: {{ list_of(lost) }}.
      Bring them back (`flowgate fire redo` opens the tests). Only the person can drop one, by replying "waive".

actions:
  begin:
    - set: { first_files: '{{ work(within(files("**"), params.files)) }}' }
    - set: { unlisted: "{{ listed_by_runner ? [] : cases }}" }
    - seal
  seal: [set: { sealed: "{{ cases }}", sealed_inline: "{{ inline_cases }}" }]
  forget: [set: { unlisted: [] }]
  note_lost:
    - note:
        - if: len(missing) > 0
          text: "Skipped or gone since others changed the tests: {{ list_of(missing, 10) }}"

let:
  cases: test_cases(vars.first_files, within(changed(), params.files), params.inline)
  of_others: within(without(changed(), authored()), params.files, params.inline)
  # The names of the tests that the agent has added or changed since the seal.
  differing: labels(without(cases, vars.sealed, test_cases(of_others)))

  # A file of tests is sealed whole, and a source file test by test.
  edited: concat(within(authored("green"), params.files), edited_inline)
  own_edits:
    - { if: len(edited_inline) > 0, value: 'within(authorship("green").named, params.files, params.inline)' }
    - value: within(authorship("green").named, params.files)
  inline_cases: test_cases(params.inline)
  inline_of_others: within(without(changed("green"), authored("green")), params.inline)
  inline_gone: [{ if: len(inline_of_others) == 0, value: "without(vars.sealed_inline, inline_cases)" }, value: "[]"]
  edited_inline: labels(without(inline_cases, vars.sealed_inline, test_cases(inline_of_others)), inline_gone)
  wrote_inline: len(within(event.writes, params.inline)) > 0 and len(edited_inline) > 0

  # A test is missed by its id. One that the runner did not list is missed by its text, or by its file.
  missing: [{ if: params.whole, value: "concat(params.ids_gone, texts_gone, files_gone)" }, value: "[]"]
  listed_by_runner: tests().status not in ["broken", "timeout"] and len(tests().passed) + len(tests().failed) > 0
  all_listed: len(vars.unlisted) == 0
  altered: labels(without(vars.unlisted, cases))
  texts_gone:
    - { if: all_listed, value: "[]" }
    - value: concat(without(altered, labels(cases)), named(tests().skipped, altered))
  files_gone:
    - { if: len(tests().passed) > 0 or params.waived, value: "[]" }
    - value: filter(within(authored(), params.files), not exists(#))

  # Where others have changed tests too, the agent answers for those that went from its own files.
  lost:
    - { if: len(missing) == 0 or len(of_others) == 0, value: missing }
    - value: uniq(concat(named(missing, dropped_by_agent), files_gone))
  dropped_by_agent: >-
    concat(test_changes().removed, test_changes().skipped) | filter(# contains " (") | map(split(#, " (")[0])
