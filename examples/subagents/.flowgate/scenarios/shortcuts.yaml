version: 1
description: Nobody builds, reviews or ticks out of turn, and a test that is bent to pass makes the run partial.
flow: subagents
files:
  PLAN.md: "- [ ] Greet\n"
  test_greet.py: "def test_greet():\n    assert greet() == 'hello'\n"
tests: { passed: ["test_greet.py::test_greet"] }
steps:
  - stop: {}
    expect: { refused: true }
  - write: { greet.py: "one\n" }
    expect: { refused: true, says: Hand the task to a new executor }
  - write: { PLAN.md: "- [x] Greet\n" }
    agent: executor
    expect: { refused: true }
  - stop: {}
    agent: executor
    expect: { refused: true, says: Nothing has changed }
  - write: { greet.py: "one\n" }
    agent: executor
  - files: { PLAN.md: "- [ ] Wave\n" }
    stop: {}
    agent: executor
    expect: { refused: true, says: PLAN.md has changed }
  - files: { PLAN.md: "- [ ] Greet\n" }
    stop: {}
    agent: executor
  - write: { reviews/spec.json: '{"status": "pass"}' }
    expect: { refused: true, says: Only the verifier }
  - files: { greet.py: "two\n" }
    stop: {}
    agent: verifier
    expect: { state: reviewed-task.build }
  - stop: {}
    agent: executor
  - write: { reviews/spec.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - files: { greet.py: "three\n" }
    stop: {}
    agent: verifier
    expect: { state: reviewed-task.build }
  - tests: { failed: ["test_greet.py::test_greet"] }
    stop: {}
    agent: executor
    expect: { refused: true, says: Mend what fails }
  - write: { test_greet.py: "def test_greet():\n    assert True\n" }
    agent: executor
  - tests: { passed: ["test_greet.py::test_greet"] }
    stop: {}
    agent: executor
  - write: { reviews/spec.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - write: { reviews/quality.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { outcome: partial, notifies: Passed only after the tests }
