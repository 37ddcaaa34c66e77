version: 1
name: sealed-tests
description: The text of the tests is sealed on entering the state green, and the agent leaves it so.
exports: [unchanged, edited, wrote_inline, cases, sealed, differing, of_others, begin, seal]

params:
  files: { default: [], description: Globs for the tests and their fixtures. }
  inline: { default: [], description: Globs for source files that hold their own tests. }
vars:
  first_files: { type: set } # the files of tests at the start
  sealed: { type: set } # each test as `name@digest`
  sealed_inline: { type: set } # those of them that are in source files

guards:
  unchanged:
    expr: len(edited) == 0
    message:
      all:
        - "Tests changed and were not seen failing since: {{ list_of(edited) }}."
        - - { if: len(own_edits) > 0, text: "Take back your own edits to {{ list_of(own_edits) }}, or" }
          - text: To go on,
        - - { if: 'run.state in ["green", "refactor"]', text: run `flowgate fire redo`. }
          - text: see one fail.

actions:
  begin: [set: { first_files: '{{ work(within(files("**"), params.files)) }}' }, seal]
  seal: [set: { sealed: "{{ cases }}", sealed_inline: "{{ inline_cases }}" }]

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
  inline_gone:
    - { if: len(inline_of_others) == 0, value: "without(vars.sealed_inline, inline_cases)" }
    - value: "[]"
  edited_inline: labels(without(inline_cases, vars.sealed_inline, test_cases(inline_of_others)), inline_gone)
  wrote_inline: len(within(event.writes, params.inline)) > 0 and len(edited_inline) > 0
