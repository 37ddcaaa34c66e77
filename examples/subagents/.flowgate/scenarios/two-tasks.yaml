version: 1
description: Each task is built and reviewed twice, and a finding of either review sends it back.
flow: subagents
files: { PLAN.md: "- [ ] Greet\n- [ ] Shout\n", greet.sh: "echo\n" }
tests: { passed: [greets] }
steps:
  - write: { greet.sh: "echo hello\n" }
    agent: executor
  - stop: {}
    agent: executor
    expect: { state: reviewed-task.spec_review }
  - write: { reviews/spec.json: '{"status": "fail", "findings": ["blocker: ignores the name"]}' }
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { state: reviewed-task.build }
  - write: { greet.sh: "echo hello $1\n" }
    agent: executor
  - stop: {}
    agent: executor
  - write: { reviews/spec.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { state: reviewed-task.quality_review }
  - write: { reviews/quality.json: '{"status": "pass", "findings": ["major: the name is not quoted"]}' }
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { state: reviewed-task.build }
  - write: { greet.sh: "echo \"hello $1\"\n" }
    agent: executor
  - stop: {}
    agent: executor
    expect: { state: reviewed-task.spec_review }
  - write: { reviews/spec.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - write: { reviews/quality.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { state: reviewed-task.build, files: { PLAN.md: "- [x] Greet\n- [ ] Shout\n" } }
  - stop: {}
    expect: { refused: true, says: "Task: Shout" }
  - write: { shout.sh: "echo HELLO\n" }
    agent: executor
  - stop: {}
    agent: executor
  # The verdict on the first task does not count for the second.
  - stop: {}
    agent: verifier
    expect: { refused: true, says: has not written reviews/spec.json }
  - write: { reviews/spec.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - write: { reviews/quality.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { outcome: pass, files: { PLAN.md: "- [x] Greet\n- [x] Shout\n" } }
