version: 1
name: se-records
description: What a .se folder records of a phase, and its result, which is the worse of the two tiers.
exports: [result, reasons, in_one_line, mark_begun, save_step, save_progress, save_verdict, add_follow_ups, finish]

params:
  phase: { type: string, description: The phase's number or slug. }
  tasks: { type: list, description: The plan's tasks. }
  task: { type: string, description: "The id of the one in hand, if any." }
  done: { type: list, description: The ids of those that are done. }
  strategy: { type: string, description: How tier 1 checked them. }
  test_first: { type: bool, description: Whether every test came ahead of its code. }
  tier1: { type: string, description: "pass, partial or fail." }
  tier2: { type: string, description: "The same, or skipped." }
  review_reasons: { type: list, description: Why the review is not a pass. }
  review_findings: { type: list, description: All that the review found. }
  check: { type: string, description: The record of tier 1. }
  progress: { type: string, description: The record of the tasks that are done. }
  summary: { type: string, description: The phase's summary. }
  roadmap: { type: string, description: The roadmap. }
  listed: { type: list, description: "The phase's entry in it, if it has one." }
  state: { type: string, description: The folder's state file. }
  standing: { type: list, description: "What that says of the whole project, as pairs of key and value." }

use:
  commits: commit-rules

actions:
  mark_begun: [mark: { path: "{{ params.roadmap }}", items: "{{ map(not_begun, .id) }}", as: in_progress }]
  save_step: [update: { path: "{{ params.state }}", keys: "{{ merge(standing, {current_step: step}) }}" }]
  save_progress: [update: { path: "{{ params.progress }}", keys: "{{ progress }}" }]
  save_verdict: [update: { path: "{{ params.state }}", keys: "{{ {last_verification: verification} }}" }]
  finish:
    - write_summary
    - mark: { path: "{{ params.roadmap }}", items: "{{ map(params.listed, .id) }}", as: complete }
    - update: { path: "{{ params.state }}", keys: "{{ merge(standing, {current_step: ending, last_commit: head}) }}" }
    - remove: "{{ params.progress }}"
  add_follow_ups:
    - write:
        path: "{{ params.roadmap }}"
        append: true
        text: "\n## Follow-ups from phase {{ params.phase }}\n{{ reasons }}\n"
  write_summary:
    - note: [{ if: result != "pass", text: "You accepted phase {{ params.phase }} as partial: {{ in_one_line }}" }]
    - write:
        path: "{{ params.summary }}"
        append: true # a summary of an earlier pass is kept
        text: |
          # Phase {{ params.phase }}: {{ result }}

          Finished {{ timestamp() }}. Tier 1 ({{ params.strategy }}): {{ params.tier1 }}. Tier 2: {{ params.tier2 }}.

          ## Tasks
          {{ join(map(params.tasks, "- " + .id + ": " + .title), "\n") }}

          ## Commits
          {{ join(map(commits.own, "- " + .sha[:7] + " " + .subject), "\n") ?: "None." }}

          ## Findings
          {{ findings }}

let:
  result: 'find(["fail", "partial"], # in [params.tier1, params.tier2]) ?? "pass"'
  # After a failed tier 1, any review is an old one.
  from_review: [{ if: params.tier1 == "fail", value: "[]" }, { value: params.review_reasons }]
  reasons: >-
    concat(data(params.check).new_findings ?? [], from_review) | map("- " + replace(string(#), "\n", " ")) | join("\n")
  in_one_line: replace(trimPrefix(reasons, "- "), "\n- ", "; ")
  findings:
    - { if: result != "pass", text: "{{ reasons }}" }
    - { if: len(params.review_findings) == 0, text: None. }
    - text: >-
        {{ map(params.review_findings, "- " + trim(.severity + " — " + replace(.text, "\n", " "), " —"))
           | join("\n") }}

  not_begun: filter(params.listed, .status == "pending")
  standing: fromPairs(params.standing)
  head: [{ if: len(commits()) > 0, value: "commits()[-1].sha" }, { value: data(params.state).last_commit }]
  step:
    all: ["phase {{ params.phase }}: {{ run.state }}", { if: params.task != "", text: "(task {{ params.task }})" }]
  ending: { text: "phase {{ params.phase }}: {{ result }}" }
  progress: >-
    {phase: params.phase, last_commit: head, updated: timestamp(),
     current_task: find(params.tasks, .id not in params.done)?.number ?? len(params.tasks),
     completed_tasks: map(params.done, # matches "^[1-9][0-9]*$" ? int(#) : #)}
  verification: >-
    {status: result, new_findings_count: len(params.review_findings), tdd_compliant: params.test_first,
     verified_at: timestamp()}
