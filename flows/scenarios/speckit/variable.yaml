version: 1
description: The variable outranks feature.json.
flow: speckit
env: { SPECIFY_FEATURE_DIRECTORY: other }
approved: [pytest, "pytest {file}::{name}"]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, single: "pytest {file}::{name}", test_glob: "tests/**" } }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  f/spec.md: ""
  other/spec.md: ""
expect: { state: plan, vars: { dir: other } }
steps:
  - write: { f/tdd/test-list.md: "" }
    expect: { refused: true }
