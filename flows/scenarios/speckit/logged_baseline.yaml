version: 1
description: A logged BASELINE row whose test cell is prose is left alone, with its task, and the receipt names it.
flow: speckit
params: { review: false }
approved: [pytest]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, test_glob: "tests/**" } }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  tests/a.py: "def test_a(): assert add(1, 1) == 2\n"
  f/tasks.md: "- [X] T001 [U1] [U2] Pin the sorting\n"
  f/tdd/cycle-log.md: "## Baseline\n\n## Cycle 1: U1, U2 the order of today\n"
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | sorts | | characterization | BASELINE | covered by the older sorting tests |
    | U2 | keeps ties | | characterization | BASELINE | as above (see the log) |
tests: { passed: ["tests/a.py::test_a"] }
expect:
  outcome: pass
  notifies: "Done by the log alone, with no test to run: U1, U2"
  files: { f/tasks.md: "- [X] T001 [U1] [U2] Pin the sorting\n" }
  holds: ['behaviors("f/tdd/test-list.md").counts.BASELINE == 2']
steps: []
