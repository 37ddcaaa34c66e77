version: 1
name: suite
description: One run of the tests, set against those that must still run and those that may fail.
exports: [result, green, broke, flaky, lost, counts]

params:
  line: { default: "", description: The command that runs them. By default it is the config's. }
  cwd: { default: ., description: Where that line runs. }
  only: { default: "", description: "A test's name, to run that one alone." }
  known: { default: [], description: The ids that must still run. }
  failing: { default: [], description: "The ids that failed before, and may go on failing." }
  excused: { default: [], description: "Tests, as `file::name`, that may fail or be missing." }
  retry: { default: false, description: Whether a new failure in the config's suite may prove to be flaky. }

let:
  result:
    - { if: params.line != "", value: "tests_with(params.line, params.cwd)" }
    - { if: params.only != "", value: tests(params.only) }
    - value: tests()
  counts: { text: "{{ len(result.passed) }} passed, {{ len(result.failed) }} failed" }

  green: result.status == "passed" or result.status == "failed" and len(broke) == 0 and failure_is_explained
  # A runner that names no test is given the benefit of the doubt only while some test is meant to fail.
  failure_is_explained: len(result.failed) + len(params.excused) > 0

  broke: without(new_failures, flaky)
  new_failures: without(result.failed, params.failing, named(result.failed, params.excused))
  flaky:
    - { if: params.retry and len(new_failures) > 0, value: "without(test_changes().flaky, test_changes().broke)" }
    - value: "[]"

  lost: without(absent, named(absent, params.excused))
  absent: without(params.known, result.passed, result.failed)
