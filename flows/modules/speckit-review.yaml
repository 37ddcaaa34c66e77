version: 1
name: speckit-review
description: The verifier subagent audits the work. Only a report that it wrote during this review counts.
exports: [brief, by_verifier, has_verdict, signed, rewritten, failed, has_gaps, findings, begin, watch, sign,
  note_reasons]

params:
  wanted: { default: true, description: "With false there is no review, and no report is read." }
  report: { default: "", description: The report's path. }
  list: { default: "", description: The test list's path. }
  log: { default: "", description: The cycle log's path. }
  quick: { default: false, description: "No mutants, so partial at best." }
  deep: { default: false, description: Mutants in every changed file. }
vars:
  before: "" # the report's digest when the verifier began
  as_signed: "" # and as the verifier left it

guards:
  by_verifier:
    expr: event.agent == "verifier"
    message: Only the `verifier` subagent writes here now. Whoever wrote the code does not judge it.
  has_verdict:
    expr: upper(string(report.frontmatter.verdict)) in ["PASS", "PASS_WITH_GAPS", "FAIL", "BLOCKED"]
    message: "{{ params.report }}:1: expected frontmatter with `verdict:` and PASS, PASS_WITH_GAPS, FAIL or BLOCKED."
  signed:
    expr: report.exists and digest(report.text) == vars.as_signed
    message: The `verifier` subagent has not written {{ params.report }} since this review began. Hand it the review.

actions:
  begin: [watch, set: { as_signed: "" }]
  watch: [set: { before: "{{ digest(report.text) }}" }]
  sign: [set: { as_signed: "{{ digest(report.text) }}" }]
  note_reasons:
    - note:
        - { if: params.wanted, text: "{{ join(result.reasons, '; ') }}" }
        - text: The work was not reviewed, since `review` is false
    - note:
        - if: params.wanted and params.quick
          text: No mutants were tried (quick), so the strength of the tests is unmeasured

let:
  brief:
    all:
      - >-
        For the verifier: fix nothing. Judge each behavior of {{ params.list }} PROVEN, LIKELY (red logged, history
        squashed), TEST_AFTER, NO_TEST or NOT_APPLICABLE; git history outranks {{ params.log }}. Look for weak or
        weakened tests and untested criteria.
      - - { if: params.quick, text: "Try no mutants.\n" }
        - text: "Try mutants one at a time in {{ mutated }}; edit each back exactly, and retest.\n"
      - >
        Write {{ params.report }} last, as Markdown: frontmatter with `verdict`, and the counts behaviors, proven,
        likely, test_after, no_test, high_smells, criteria_total, criteria_covered and mutants_survived; then
        `## Findings`, a table of #, Severity (HIGH, MED, LOW), Finding, Evidence.
      - >-
        FAIL: a HIGH finding, TEST_AFTER, NO_TEST, a weakened test, an untested criterion or a surviving mutant.
        PASS_WITH_GAPS: only weak evidence (LIKELY, no mutants or coverage). BLOCKED: the tests cannot run, or fail for
        another reason. Else PASS.
  mutated: [{ if: params.deep, text: every changed file }, text: a sample of the changed files]

  report: doc(params.report)
  rewritten: digest(report.text) != vars.before
  result: verdict(params.report)
  failed: params.wanted and result.status == "fail"
  has_gaps: params.wanted and (result.status == "partial" or params.quick)
  findings: map(filter(result.findings, params.wanted and .severity != "nit"), .text)
