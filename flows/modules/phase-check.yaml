version: 1
name: phase-check
description: Tier 1, a phase's check by program. It grades the work pass, partial or fail, and writes that down.
exports: [problem, status, test_first, holds, out_of_tries, void, begin, count_passing, reset_tries, grade]

params:
  file: { type: string, description: "The record, as a .se folder keeps it." }
  phase: { type: string, description: The phase's number or slug. }
  id: { type: string, description: Its name in the newer layout. Empty in the older. }
  plan: { type: string, description: The plan. }
  strategies: { type: list, description: "For each task: test, eval, spec-check or none." }
  strategy: { type: string, description: That of the phase. }
  retries: { type: int, description: Further tries after the first. }
  checks: { default: [], description: Commands of the config that must pass. }
  commit: { default: true, description: Whether the work must be committed. }
  baseline_due: { type: bool, description: Whether `begin` is to record how the tests stand. }
  refactoring: { default: false, description: "Whether the task in hand is one, and so may rename tests." }
  since: { default: next, description: The state whose last entry ended the last task. }
  obstacle: { default: "", description: Why the tests cannot be trusted on this machine. It fails the first try. }
  fault: { default: "", description: "Why the work fails, apart from its tests and `checks`." }
  gaps: { default: [], description: The tasks that were not done test first. }
  strays: { default: [], description: The files that changed outside the plan's paths. }

use:
  suite: { module: suite, with: { known: "{{ vars.passing }}", failing: "{{ vars.failing }}", retry: true } }
  checks: { module: checks, with: { names: "{{ params.checks }}" } }
  commits: commit-rules

vars:
  status: fail
  problem: "" # why it failed
  tries: 0
  has_run: false
  was: "" # the suite's status before the phase began
  failing: { type: set } # the tests that failed before the phase began
  passing: { type: set } # and that passed then, or at the end of a task
  check_failed: false # the last try failed on `checks` alone
  tidied: { type: set } # the files of tests that were edited to mend that

guards:
  holds: { expr: vars.status != "fail", message: "Tier 1 failed: {{ vars.problem }}" }
  out_of_tries:
    expr: vars.tries > params.retries
    message: That was try {{ vars.tries }} of {{ params.retries + 1 }}.

actions:
  void: [set: { status: fail }]
  # It stands at fail until it has run, so a task that is given up leaves no older pass behind.
  begin:
    - add: { failing: "{{ baseline.failing }}", passing: "{{ baseline.passing }}" }
    - set: { was: "{{ params.baseline_due ? result.status : vars.was }}" }
    - set: { status: fail, problem: the tasks are not finished }
    - write_record
  count_passing:
    - discard: { passing: "{{ params.refactoring ? renamed : [] }}" }
    - add: { passing: "{{ result.passed }}" }
    - set: { tidied: [], check_failed: false }
  reset_tries: [set: { tries: 0 }]
  grade:
    - note:
        - if: vars.check_failed and len(edited) > 0
          text: "Edited while a check failed, and not seen failing since: {{ list_of(edited, 10) }}"
    - add: { tidied: "{{ vars.check_failed ? edited : [] }}" }
    - set:
        problem: "{{ trim(failure) }}"
        check_failed: '{{ work_failure == "" and not checks.pass }}'
        has_run: true
    - set:
        status: [{ if: vars.problem != "", text: fail }, { if: len(shortfalls) > 0, text: partial }, { text: pass }]
        tries:
          - { if: tested and result.status == "timeout", value: "{{ params.retries + 1 }}" }
          - value: "{{ vars.tries + 1 }}"
    - write_record
  write_record: [write: { path: "{{ params.file }}", text: "{{ toJSON(merge(basics, compliance, newer_fields)) }}\n" }]

let:
  tasks: plan(params.plan).tasks
  tested: params.strategy == "test"
  result: suite.result
  baseline:
    - { if: params.baseline_due, value: "{failing: without(result.failed, broken_early), passing: result.passed}" }
    - value: "{failing: [], passing: []}"
  # What this run broke before the plan was agreed did not fail "before".
  broken_early:
    - { if: len(result.failed) == 0 or test_changes().was == "" or test_changes().doubtful, value: "[]" }
    - value: test_changes().broke
  failed: without(result.failed, suite.flaky)
  # What a refactoring renamed, or dropped with the person's leave. The receipt names it.
  renamed: without(suite.lost, result.skipped)
  # With no task to test, the suite need not be green, but no strategy lets it get worse.
  worse: >-
    len(suite.broke) > 0 or result.status != vars.was
    and (vars.was in ["passed", "failed"] or result.status not in ["empty", "no_runner"])
  suite_fails: not suite.green and (tested or worse)

  # What fails the check.
  failure:
    - { if: work_failure != "", text: "{{ work_failure }}" }
    - { if: not checks.pass, text: "the check \"{{ checks.failing }}\" fails\n{{ command(checks.failing).tail }}" }
  work_failure:
    - { if: tested and not vars.has_run and params.obstacle != "", text: "{{ params.obstacle }}" }
    - if: suite_fails and len(result.failed) > 0
      text: "the test suite's result is {{ result.status }}: {{ list_of(result.failed, 10) }}\n{{ result.tail }}"
    - { if: suite_fails, text: "the test suite's result is {{ result.status }}\n{{ result.tail }}" }
    - { if: params.fault != "", text: "{{ params.fault }}" }

  # What makes it partial.
  shortfalls: 'concat(params.gaps, filter([untested_code, strayed, still_failing, lost, edited_late], # != ""))'
  untested_code: [{ if: test_commit_missing, text: code was committed with no test commit }]
  strayed: [{ if: len(params.strays) > 0, text: "changed outside the plan's paths: {{ list_of(params.strays, 10) }}" }]
  still_failing: [{ if: tested and len(failed) > 0, text: "failing since before the phase: {{ list_of(failed, 10) }}" }]
  lost: [{ if: len(suite.lost) > 0, text: "passed earlier, and now skipped or gone: {{ list_of(suite.lost) }}" }]
  edited_late: [{ if: len(edited) > 0, text: "tests edited after the last task: {{ list_of(edited, 10) }}" }]
  edited: without(outside(within(authored(params.since), test_files()), "**/*.md"), vars.tidied)
  test_commit_missing: >-
    params.commit and tested and none(commits.own, .type == "test")
    and any(commits.own, .type in ["feat", "fix"] or .type == "refactor" and none(tasks, .type == "refactor"))
  test_first: not test_commit_missing and len(params.gaps) == 0

  # The record.
  basics: >-
    {phase: params.phase, status: vars.status, strategy: params.strategy, reason: reason, new_findings: findings,
     unmet_criteria: [], verified_at: timestamp()}
  reason:
    - { if: vars.problem != "", text: "{{ vars.problem }}" }
    - { if: params.strategy == "none", text: "skipped: the strategy is none, and the tests are no worse" }
    - text: the {{ params.strategy }} check passed
  findings: [{ if: vars.problem != "", value: '[split(vars.problem, "\n")[0]]' }, { value: shortfalls }]
  compliance:
    - { if: params.strategy == "spec-check", value: "{}" }
    - value: "{tdd_compliance: {compliant: test_first, skips: skips}}"
  skips: >-
    filter(tasks, params.strategies[.number - 1] != "test" or .untested != "")
    | map(({task: .number, reason: .no_test + .untested ?: params.strategies[.number - 1]}))
  newer_fields:
    - { if: params.id == "", value: "{}" }
    - value: >-
        {record_version: 1, id: params.id, status: replace(vars.status, "partial", "incomplete"),
         tests: {status: suite_status}, source: {plan_blob: blob(params.plan), head_commit: git().head},
         criteria: map(spec(params.plan).criteria, ({text: .text, status: "unverified", evidence: ""}))}
  suite_status:
    - { if: not tested or vars.problem == "the tasks are not finished", text: not_run }
    - { if: suite.green and len(failed) == 0, text: passed }
    - text: failed
