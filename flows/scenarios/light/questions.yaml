version: 1
description: Questions count however they are asked, and the host's tool is refused a third.
flow: light
steps:
  - stop: {}
    reply: "One thing first.\n**Is it metres or feet?**"
  - prompt: Metres.
    expect: { omits: You have had }
  - event: { name: hook.before_tool, tool: AskUserQuestion, kind: other, input: { questions: [a, b] } }
    expect: { refused: true, says: room for two questions }
  - event: { name: hook.before_tool, tool: AskUserQuestion, kind: other, input: { questions: [a] } }
    expect: { refused: false }
  - event: { name: hook.after_tool, tool: AskUserQuestion, kind: other, input: { questions: [a] } }
  - prompt: Go on.
    expect: { says: You have had your two questions, files: { .se/.gitignore: "*\n" } }
