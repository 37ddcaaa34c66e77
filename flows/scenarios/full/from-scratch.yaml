version: 1
description: From nothing, through an approved spec and roadmap, one phase a turn.
flow: full
tests: no_runner
steps:
  - stop: {}
    reply: Who will use it?
    expect: { state: clarify, refused: false }
  - event: { name: hook.after_tool, tool: AskUserQuestion, kind: other }
    expect: { holds: ["questions.asked == 2"] }
  - write:
      .se/specs/tides.md: |
        # Tide tables
        **Status:** accepted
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
    expect: { state: spec, refused: true, says: "**Status:** draft" }
  - write:
      .se/specs/tides.md: |
        # Tide tables
        **Status:** draft
        ## What we're building
        A tide table.
        ## Non-goals
        - Currents
        ## Acceptance criteria
        - `tide ports` lists the ports
        - `tide next` prints a time
        - An unknown port exits 1
        ## Edge cases
        ## Trade-offs
        ## Open questions
  - prompt: approve
    expect: { state: spec, says: non-goals (it has 1) }
  - write:
      .se/specs/tides.md: |
        # Tide tables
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
    expect: { refused: false, notifies: approve, omits: guesses }
  - fire: approve
    expect: { refused: true }
  - prompt: approve
    expect: { state: design, files: { .se/specs/tides.md: { contains: "**Status:** accepted" } } }
  - write:
      go.mod: module tide
      .se/adr/0001-store.md: why
  - commit: "chore: scaffold"
    expect: { refused: true }
  - write:
      .se/roadmap.md: |
        ### Phase 1: Ports
        **Goal:** Ports works end to end.
        **Status:** done
        ### Phase 2: Tides
        **Goal:** Tides works end to end.
        **Status:** pending
  - stop: {}
    expect: { refused: true, says: Only a passed review }
  - write:
      .se/roadmap.md: |
        ### Phase 1: Ports
        **Goal:** Ports works end to end.
        **Status:** pending
        ### Phase 2: Tides
        **Goal:** Tides works end to end.
        **Status:** pending
  - stop: {}
    expect: { refused: true, says: "0001-store.md has nothing under ## Options" }
  - write: { .se/adr/0001-store.md: "## Context\nSmall.\n## Options\nCSV, SQL.\n## Decision\nCSV.\n## Consequences\nSlow.\n" }
  - stop: {}
    expect: { refused: false }
  - prompt: approve
    expect: { state: commit, says: "Its files: go.mod", files: { .se/.gitignore: "*\n" } }
  - commit: "chore: scaffold"
    expect: { path: [full.phase, pdca.plan] }
  - write:
      .se/specs/phase-1.md: |
        ## Goal
        Tell the next tide.
        ## Out of Scope
        - Currents
        ## Acceptance Criteria
        - `tide next` prints a time
        - An unknown port exits 1
  - write:
      .se/phases/phase-1/plan.md: |
        risk_gates: []
        ## Tasks
        ### Task 1: Tidy
        - **Commit:** `chore: tidy`
        - **Allowed paths:** tools/**
  - write: { tools/a.sh: tidy 1 }
  - commit: "chore: tidy"
  - stop: {}
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { state: between, refused: false, notifies: 1 of 2 phases }
  - prompt: continue
  - write:
      .se/specs/phase-2.md: |
        ## Goal
        Tell the next tide.
        ## Out of Scope
        - Currents
        ## Acceptance Criteria
        - `tide next` prints a time
        - An unknown port exits 1
  - write:
      .se/phases/phase-2/plan.md: |
        risk_gates: []
        ## Tasks
        ### Task 1: Tidy
        - **Commit:** `chore: tidy`
        - **Allowed paths:** tools/**
  - write: { tools/a.sh: tidy 2 }
  - commit: "chore: tidy"
  - stop: {}
  - event: hook.subagent_start
    agent: verifier
    expect: { says: "S3: An unknown port exits 1" }
  - write: { .se/verification/review-2.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { refused: true, says: "does not judge S1, S2, S3" }
  - write:
      .se/verification/review-2.json: |
        {"status": "pass", "criteria": [{"id": "S1", "status": "met", "evidence": "lists Dover"},
          {"id": "S2", "status": "met", "evidence": "prints 09:30"}, {"id": "S3", "status": "met", "evidence": "exit 1"}]}
    agent: verifier
  - stop: {}
    agent: verifier
    expect: { refused: false }
  - stop: {}
    expect: { outcome: pass, omits: No review judged }
  - expect:
      holds:
        - 'data(".se/state.json").completed and data(".se/state.json").current_phase == 2 and data(".se/state.json").mode == "from-scratch"'
