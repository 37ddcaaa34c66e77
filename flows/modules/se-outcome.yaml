version: 1
name: se-outcome
description: The result of a phase, which is the worse of its two tiers, and how a .se folder records it.
exports: [result, reasons, in_one_line, add_follow_ups, write_summary]

params:
  phase: { type: string, description: The phase's number or slug. }
  tasks: { type: list, description: The plan's tasks. }
  strategy: { type: string, description: How tier 1 checked them. }
  tier1: { type: string, description: "pass, partial or fail." }
  tier2: { type: string, description: "The same, or skipped." }
  check: { type: string, description: The record of tier 1. }
  review_reasons: { type: list, description: Why the review is not a pass. }
  review_findings: { type: list, description: All that the review found. }
  roadmap: { type: string, description: The roadmap. }
  summary: { type: string, description: The phase's summary. }

use:
  commits: commit-rules

actions:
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
