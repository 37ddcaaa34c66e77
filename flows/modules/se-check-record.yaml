version: 1
name: se-check-record
description: Writes the result of tier 1 as a .se folder keeps it, in either layout.
exports: [write]

params:
  file: { type: string, description: The record. }
  phase: { type: string, description: The phase's number or slug. }
  id: { type: string, description: Its name in the newer layout. Empty in the older. }
  plan: { type: string, description: The plan. }
  strategies: { type: list, description: The strategy of each task. }
  strategy: { type: string, description: That of the phase. }
  status: { type: string, description: "pass, partial or fail." }
  problem: { type: string, description: Why it failed. }
  findings: { type: list, description: Why it is not a pass. }
  test_first: { type: bool, description: Whether every test came ahead of its code. }
  tests: { type: string, description: "passed, failed or not_run." }

actions:
  write: [write: { path: "{{ params.file }}", text: "{{ toJSON(merge(basics, compliance, newer_fields)) }}\n" }]

let:
  basics: >-
    {phase: params.phase, status: params.status, strategy: params.strategy, reason: reason,
     new_findings: params.findings, unmet_criteria: [], verified_at: timestamp()}
  reason:
    - { if: params.problem != "", text: "{{ params.problem }}" }
    - { if: params.strategy == "none", text: "skipped: the strategy is none" }
    - text: the {{ params.strategy }} check passed

  compliance:
    - { if: params.strategy == "spec-check", value: "{}" }
    - value: "{tdd_compliance: {compliant: params.test_first, skips: skips}}"
  skips: >-
    filter(plan(params.plan).tasks, params.strategies[.number - 1] != "test" or .untested != "")
    | map(({task: .number, reason: .no_test + .untested ?: params.strategies[.number - 1]}))

  newer_fields:
    - { if: params.id == "", value: "{}" }
    - value: >-
        {record_version: 1, id: params.id, status: replace(params.status, "partial", "incomplete"),
         tests: {status: params.tests}, source: {plan_blob: blob(params.plan), head_commit: git().head},
         criteria: map(spec(params.plan).criteria, ({text: .text, status: "unverified", evidence: ""}))}
