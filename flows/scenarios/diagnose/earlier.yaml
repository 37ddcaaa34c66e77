version: 1
description: An earlier audit counts only on the person's word, and keeps its date.
flow: diagnose
params: { focus: tests }
files:
  .se/diagnose.json: '{"generated": "then", "tests": {"status": "fail", "findings": ["few"]}, "priority_actions": []}'
steps:
  - stop: {}
    expect: { refused: true }
  - prompt: approve
    expect:
      outcome: pass
      notifies: [Suggested next, You took an audit that is older]
      files: { .se/diagnose.json: '{"generated": "then", "tests": {"status": "warn", "findings": ["few"]}, "priority_actions": []}' }
