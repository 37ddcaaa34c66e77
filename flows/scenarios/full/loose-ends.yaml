version: 1
description: The person hears of a spec with no question, a scaffold left out, a thin record and criteria that nobody judged.
flow: full
tests: no_runner
steps:
  - write:
      .se/specs/tides.md: |
        **Status:** draft
        ## What we're building
        A tide table.
        ## Non-goals
        - Currents
        - Weather
        ## Acceptance criteria
        - `tide ports` lists the ports
        - `tide next` prints a time
        - An unknown port exits 1
        ## Edge cases
        ## Trade-offs
        ## Open questions
  - stop: {}
    expect: { notifies: look for its guesses }
  - prompt: approve
  - write: { go.mod: module tide, .se/roadmap.md: "### Phase 1: Ports\n**Goal:** Ports.\n**Status:** pending\n" }
  - shell: go mod tidy
    changes: { go.sum: sums }
  - files: { .se/.gitignore: null }
    prompt: approve
    expect: { state: commit, files: { .se/.gitignore: "*\n" } }
  - write: { main.go: code }
    expect: { refused: true }
  - stop: {}
    expect: { refused: true, says: "Commit your work: go.mod." }
  - commit: { subject: "chore: scaffold", files: [go.mod] }
    expect: { state: commit }
  - stop: {}
    expect: { path: [full.phase, pdca.plan] }
  - write:
      .se/adr/store.md: CSV
      .se/specs/phase-1.md: "## Goal\nPorts.\n## Out of Scope\n- Tides\n## Acceptance Criteria\n- Lists Dover\n- Exits 0\n"
      .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tidy\n- **Commit:** `chore: tidy`\n"
  - write: { README.md: tidy }
  - commit: { subject: "chore: tidy", files: [README.md] }
  - stop: {}
  - { read: README.md, agent: verifier }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { outcome: pass, notifies: ["with 4 notes", "not committed: go.sum", "No review judged the criteria S1, S2, S3"] }
