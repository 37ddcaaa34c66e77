version: 1
description: In the newer layout, the instructions name the sections that the project asks for.
flow: pdca
params: { phase: search, plan_sections: [Rollout] }
files: { .se/state.json: '{"schema_version": 3}' }
expect: { says: "sections Rollout, Acceptance criteria, Risks, Tasks, Proof.", omits: Files }
steps: []
