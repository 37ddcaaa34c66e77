version: 1
name: review
description: A review counts only if the verifier subagent wrote it, after it was asked for.
exports: [status, findings, reasons, by_verifier, being_written, just_written, signed, written,
          found_fault, void, ask, begin, seal, grade]

params:
  required: { default: true, description: "With false there is no review, and the receipt says so." }
  file: { type: string, description: The verdict that the verifier writes. }
  state: { default: review, description: The state in which it may do so. }
vars:
  status: fail # or partial, pass, skipped
  before: "" # digests of the file: before the verifier began, and as it left it
  sealed: ""

guards:
  being_written: len(event.writes) > 0 and len(within(event.writes, params.file)) > 0
  by_verifier:
    expr: event.agent == "verifier" and run.state == params.state
    message:
      - if: run.state == params.state
        text: Only the verifier subagent writes here now. Whoever wrote the code does not judge it.
      - text: Only the verifier subagent writes {{ params.file }}, once the review is asked for.
  just_written: by_verifier and being_written and not event.failed
  signed:
    expr: doc(params.file).exists and (vars.sealed == present or changed_by_verifier)
    message: The verifier subagent has not written {{ params.file }} since this review began. Hand it the review.
  written:
    expr: not params.required or signed and fresh(params.file)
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
  present: digest(doc(params.file).text)
  # No hook names a file that a script writes, so a change while the verifier worked is its own.
  changed_by_verifier: by_verifier and vars.before not in ["", present]
  report: verdict(params.file)
  findings: [{ if: params.required, value: report.findings }, { value: "[]" }]
  reasons: [{ if: params.required, value: report.reasons }, { value: "[]" }]
