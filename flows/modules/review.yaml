version: 1
name: review
description: A review counts only if the verifier subagent wrote it, after it was asked for.
exports: [status, findings, reasons, by_verifier, being_written, just_written, at_work, signed, written,
          found_fault, void, ask, begin, watch, seal, grade]

params:
  required: { default: true, description: "With false there is no review, and the receipt says so." }
  file: { type: string, description: The verdict that the verifier writes. }
  state: { default: review, description: The state in which it may do so. }
vars:
  status: fail # or partial, pass, skipped
  before: "" # digests of the file: before the verifier began, and as it left it
  sealed: ""
  looked: false # whether it has read or run anything

guards:
  being_written: len(event.writes) > 0 and len(within(event.writes, params.file)) > 0
  by_verifier:
    expr: event.agent == "verifier" and run.state == params.state
    message:
      - if: run.state == params.state
        text: Only the verifier subagent writes here now. Whoever wrote the code does not judge it.
      - text: Only the verifier subagent writes {{ params.file }}, once the review is asked for.
  just_written: by_verifier and being_written and not event.failed
  at_work: just_written or by_verifier and not vars.looked and looks
  signed:
    expr: doc(params.file).exists and (vars.sealed == present or changed_by_verifier)
    message: The verifier subagent has not written {{ params.file }} since this review began. Hand it the review.
  written:
    expr: not params.required or signed and fresh(params.file)
    message: The verifier subagent has not written {{ params.file }} about the work as it is now.
  found_fault: params.required and written and report.status != "pass"

actions:
  void: [set: { status: fail }]
  ask: [set: { before: "", sealed: "", looked: false }]
  begin: [set: { before: "{{ present }}" }]
  watch: [set: { looked: "{{ vars.looked or looks }}", sealed: "{{ just_written ? present : vars.sealed }}" }]
  seal: [set: { sealed: "{{ present }}" }]
  grade:
    - set: { status: [{ if: params.required, text: "{{ report.status }}" }, { text: skipped }] }
    - note:
        - { if: not params.required, text: "The work was not reviewed, since `review` is false" }
        - { if: not vars.looked and report.status == "pass", text: The verifier read and ran nothing before its pass }

let:
  looks: >-
    len(outside(event.reads, params.file)) > 0 or event.kind == "read" and len(event.reads) == 0
    or any(calls(event.command), .program not in ["cat", "cd", "echo", "mkdir", "printf", "tee", "true"])
  present: digest(doc(params.file).text)
  # No hook names a file that a script writes, so a change while the verifier worked is its own.
  changed_by_verifier: by_verifier and vars.before not in ["", present]
  report: verdict(params.file)
  findings: [{ if: params.required, value: report.findings }, { value: "[]" }]
  reasons: [{ if: params.required, value: report.reasons }, { value: "[]" }]
