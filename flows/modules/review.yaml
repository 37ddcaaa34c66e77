version: 1
name: review
description: A review counts only if the verifier subagent wrote it, about the work as it is now.
exports: [status, findings, reasons, being_written, by_the_verifier, written, found_fault,
          void, ask, begin, seal, grade]

params:
  required: { default: true, description: "With false there is no review, and the receipt says so." }
  file: { type: string, description: The verdict that the verifier writes. }
  state: { type: string, description: The state in which it may do so. }

vars:
  status: fail # or partial, pass, skipped
  before: "" # digests of the file: before the verifier began, and as it left it
  sealed: ""

guards:
  being_written: len(event.writes) > 0 and len(within(event.writes, params.file)) > 0
  by_the_verifier:
    expr: verifier and run.state == params.state
    message: Only the verifier subagent writes {{ params.file }}, once tier 1 has passed.
  written:
    expr: not params.required or (vars.sealed == present or changed_by_verifier) and fresh(params.file)
    message: The verifier subagent has not written {{ params.file }} about the work as it is now.
  found_fault: params.required and written and report.status != "pass"

actions:
  void: [set: { status: fail }]
  ask: [set: { before: "", sealed: "" }]
  begin: [set: { before: "{{ present }}" }]
  seal: [set: { sealed: "{{ present }}" }]
  grade:
    - set: { status: [{ if: params.required, text: "{{ report.status }}" }, { text: skipped }] }
    - note: [{ if: not params.required, text: "The work was not reviewed, since `review` is false" }]

let:
  verifier: event.agent == "verifier"
  present: digest(doc(params.file).text)
  # No hook names a file that a script writes, so a change while the verifier worked is its own.
  changed_by_verifier: verifier and vars.before not in ["", present]
  report: verdict(params.file)
  findings: [{ if: params.required, value: report.findings }, { value: "[]" }]
  reasons: [{ if: params.required, value: report.reasons }, { value: "[]" }]
