version: 1
description: An audit changes nothing, an old report does not count, and a fail with no place is a warning.
flow: diagnose
files:
  .se/diagnose.json: '{}'
  main.go: package main
steps:
  - stop: {}
    expect: { refused: true, says: has not written }
  - write:
      main.go: fixed
    expect: { refused: true }
  - write:
      .se/diagnose.json: '{"tests": {"status": "good"}}'
  - stop: {}
    expect: { refused: true, says: priority_actions }
  - write:
      .se/diagnose.json: |
        {"priority_actions": ["Check the error in main.go:4"], "tests": {"status": "fail", "findings": ["too few"]},
         "errors": {"status": "fail", "findings": ["main.go:4 — ignored"]}, "security": {"status": "pass", "findings": []}}
    agent: researcher
  - stop: {}
    expect: { outcome: pass, notifies: ["tests: warn, errors: fail", the full flow] }
