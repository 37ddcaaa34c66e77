version: 1
description: A task is not done until the agent has run its verification with success, on the work as it is.
flow: pdca
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Next tide\n- Commit: `feat: next`\n- Verification: `./tide next` prints a time\n### Task 2: Manual\n- Commit: `docs: manual`\n- Verification: `grep -q next README.md`\n### Task 3: Port list\n- Commit: `docs: ports`\n- Verification: `README.md` lists the ports\n"
steps:
  - stop: {}
    expect: { says: "run `./tide next` as written" }
  - write: { next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
    commit: "test: next"
  - write: { next.go: code }
  - shell: ./tide next
    failed: true
  - tests: { passed: [TestOld, TestNext] }
    commit: "feat: next"
    expect: { state: close, says: not verified }
  - shell: ./tide next | tail
  - stop: {}
    expect: { state: close, refused: true, says: Run the verification of task 1 }
  - write: { main.go: wired }
    agent: executor
  - shell: ./tide next
    agent: executor
  - commit: "feat: wire it"
    agent: executor
    expect: { state: close }
  - stop: {}
    agent: executor
    expect: { state: do, vars: { task.id: "2" } }
  - write: { README.md: next }
  - shell: grep -q next README.md
  - write: { README.md: other }
  - commit: "docs: manual"
    expect: { says: README.md changed after, vars: { task.id: "2" } }
  # A check that was agreed cannot be swapped for an easier one.
  - write: { .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Next tide\n- Commit: `feat: next`\n- Verification: `./tide next` prints a time\n### Task 2: Manual\n- Commit: `docs: manual`\n- Verification: `true`\n### Task 3: Port list\n- Commit: `docs: ports`\n- Verification: `README.md` lists the ports\n" }
    expect: { notifies: Reply "confirm" }
  - shell: "true"
  - stop: {}
    expect: { refused: true, says: after it was agreed }
  - prompt: confirm
  - stop: {}
    expect: { says: "Task 2 is done. Next: Task 3 of 3", omits: Nothing has changed }
  - write: { README.md: ports }
  - commit: "docs: ports"
  - stop: {}
  - shell: go test ./...
    agent: verifier
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { outcome: pass, notifies: The verification of task 3 was not seen to succeed }
