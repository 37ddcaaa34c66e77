version: 1
name: test-before-source
description: What a tool call does to tests and source, and the rule that source waits in the state red.
exports:
  [writes_source, writes_more_source, writes_test, writes_inline_test, ran_tests, no_early_code, test_alone,
  note_early_source]

params:
  tests: { default: [], description: Globs for the tests and their fixtures. }
  inline: { default: [], description: Globs for source files that hold their own tests. }
  free: { default: [], description: Globs for what is neither test nor source. }
  writes: { default: [], description: The work files that the tool call in hand writes. }

guards:
  no_early_code:
    expr: run.state == "stub" or len(to_put_back) == 0
    message: >-
      Source changed before a test was seen failing: {{ list_of(to_put_back) }}.
      Edit it back to what it was, see the test fail, and then change it.
  test_alone:
    expr: not writes_source
    message: Change the test by itself, and see it fail before you change the source.

actions:
  note_early_source:
    - note:
        - if: run.state == "red" and len(early_source) > 0
          text: >-
            Source changed during the agent's commands, before a test was seen failing: {{ list_of(early_source, 10) }}

let:
  source_written: outside(params.writes, params.tests, params.free)
  writes_source: len(event.writes) > 0 and len(source_written) > 0
  # Putting back a file that changed when it should not have is always allowed.
  writes_more_source: "writes_source and any(source_written, len(within(early_source, #)) == 0)"
  writes_test: >-
    len(within(event.writes, params.tests)) > 0
    and len(without(within(params.writes, params.tests), authored("green"))) > 0
  writes_inline_test: >-
    len(within(event.writes, params.inline)) > 0 and event.text + event.command matches "#\\[[\\w:]*test\\b"
  ran_tests: runs_tests(event.command)

  in_red: authorship("red")
  early_source: outside(in_red.files, params.tests, params.free)
  # Only a file that is surely and wholly the agent's is ordered back.
  to_put_back: without(early_source, in_red.unsure, in_red.shared)
