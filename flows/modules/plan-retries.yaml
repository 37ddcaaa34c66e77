version: 1
name: plan-retries
description: Each time that one command fails again, the agent is told to step further back.
exports: [line, failed, used_up, recovered, advise, forgive, reset]

params:
  most: { default: 3, description: Failures of one command after which the next is one too many. }
  log: { default: "", description: Where errors are logged. }
  spec: { default: "", description: The spec that may be wrong. }
vars:
  failures: [] # commands, once for each failure since they last passed

actions:
  advise:
    - say:
        - if: earlier == 0
          text: If that failure was not expected, find its cause, fix it and log it in {{ params.log }}.
        - { if: earlier == 1, text: "That has failed twice. Log it, and try another approach." }
        - text: That keeps failing. Question your assumptions, and amend {{ params.spec }} if it is wrong.
    - set: { failures: "{{ concat(vars.failures, [line]) }}" }
  forgive: [set: { failures: "{{ filter(vars.failures, {# != line}) }}" }]
  reset: [set: { failures: [] }]

let:
  line: split(event.command, "\n")[0]
  earlier: 'count(vars.failures, # == line)'
  failed: event.failed and event.kind == "shell" and event.agent == ""
  used_up: failed and earlier >= params.most
  recovered: len(vars.failures) > 0 and event.kind == "shell" and not event.failed and earlier > 0
