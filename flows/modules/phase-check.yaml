version: 1
name: phase-check
description: Tier 1, a phase's check by program. It grades the work pass, partial or fail, and counts the tries.
exports: [status, problem, findings, test_first, suite_status, holds, out_of_tries,
          void, begin, count_passing, reset_tries, grade]

params:
  strategy: { type: string, description: "test, eval, spec-check or none." }
  retries: { type: int, description: Further tries after the first. }
  checks: { default: [], description: Commands of the config that must pass. }
  commit: { default: true, description: Whether the work must be committed. }
  tasks: { type: list, description: The plan's tasks. }
  baseline_due: { type: bool, description: Whether `begin` is to record how the tests stand. }
  since: { type: string, description: The state whose last entry ended the last task. }
  obstacle: { default: "", description: Why the tests cannot be trusted on this machine. It fails the first try. }
  fault: { default: "", description: "Why the work fails, apart from its tests and `checks`." }
  gaps: { default: [], description: The tasks that were not done test first. }
  strays: { default: [], description: The files that changed outside the plan's paths. }

use:
  suite: { module: phase-suite, with: { baseline_due: "{{ params.baseline_due }}", since: "{{ params.since }}" } }
  checks: { module: checks, with: { names: "{{ params.checks }}" } }
  commits: commit-rules

vars:
  status: fail
  problem: "" # why it failed
  tries: 0
  has_run: false

guards:
  holds: { expr: vars.status != "fail", message: "Tier 1 failed: {{ vars.problem }}" }
  out_of_tries:
    expr: vars.tries > params.retries
    message: That was try {{ vars.tries }} of {{ params.retries + 1 }}.

actions:
  void: [set: { status: fail }]
  # It stands at fail until it has run, so a task that is given up leaves no older pass behind.
  begin: [suite.take_baseline, set: { status: fail, problem: the tasks are not finished }]
  count_passing: [suite.count_passing]
  reset_tries: [set: { tries: 0 }]
  grade:
    - set: { problem: "{{ trim(failure) }}", has_run: true }
    - set:
        status: [{ if: vars.problem != "", text: fail }, { if: len(shortfalls) > 0, text: partial }, { text: pass }]
        tries:
          - { if: tested and suite.timed_out, value: "{{ params.retries + 1 }}" }
          - value: "{{ vars.tries + 1 }}"

let:
  tested: params.strategy == "test"
  failure:
    - { if: tested and not vars.has_run and params.obstacle != "", text: "{{ params.obstacle }}" }
    - { if: tested and suite.failure != "", text: "{{ suite.failure }}" }
    - { if: params.fault != "", text: "{{ params.fault }}" }
    - { if: not checks.pass, text: "the check \"{{ checks.failing }}\" fails\n{{ command(checks.failing).tail }}" }

  shortfalls: 'concat(params.gaps, filter([untested_code, strayed], # != ""), suite_shortfalls)'
  untested_code: [{ if: test_commit_missing, text: code was committed with no test commit }]
  strayed: [{ if: len(params.strays) > 0, text: "changed outside the plan's paths: {{ list_of(params.strays, 10) }}" }]
  suite_shortfalls: [{ if: tested, value: suite.shortfalls }, { value: "[]" }]
  test_commit_missing: >-
    params.commit and tested and none(commits.own, .type == "test")
    and any(commits.own, .type in ["feat", "fix"] or .type == "refactor" and none(params.tasks, .type == "refactor"))

  findings: [{ if: vars.problem != "", value: '[split(vars.problem, "\n")[0]]' }, { value: shortfalls }]
  test_first: not test_commit_missing and len(params.gaps) == 0
  suite_status:
    - { if: not tested or vars.problem == "the tasks are not finished", text: not_run }
    - { if: suite.clean, text: passed }
    - text: failed
