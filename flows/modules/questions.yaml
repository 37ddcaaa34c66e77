version: 1
name: questions
description: Counts what the agent asks the person, with the host's tool or in the lines of a reply.
exports: [asked, in_call, asks, count]

vars:
  asked: 0

actions:
  count: [set: { asked: "{{ vars.asked + in_event }}" }]

let:
  asks: in_event > 0
  in_call:
    - if: event.tool in ["AskUserQuestion", "ask_user", "request_user_input"]
      value: 'type(event.input.questions) == "array" ? len(event.input.questions) : 1'
    - value: "0"
  in_event:
    - { if: event.name == "hook.stop", value: 'count(split(event.text, "\n"), # matches `[?？][\s*_")]*$`)' }
    - { if: event.name == "hook.after_tool" and not event.failed, value: in_call }
    - value: "0"
