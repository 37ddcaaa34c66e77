version: 1
description: With every row done, an edge case that is still to place sends the run back to planning.
flow: speckit
approved: [pytest, "pytest {file}::{name}"]
files:
  .specify/memory/tdd-profile.md: |
    ---
    stacks: { py: { suite: pytest, single: "pytest {file}::{name}", test_glob: "tests/**" } }
    ---
  .specify/feature.json: '{"feature_directory": "f"}'
  tests/a.py: "def test_a(): assert add(1, 1) == 2\n"
  f/tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |

    ## Invariants and edge cases still to place

    - Overflow
tests: { passed: ["tests/a.py::test_a"] }
expect: { state: plan }
steps:
  - files:
      f/tdd/test-list.md: |
        ---
        loop: inside-out
        ---
        | id | behavior | traces | kind | state | test |
        |-|-|-|-|-|-|
        | U1 | adds | FR-1 | example | DONE | `tests/a.py::test_a` |

        ## Invariants and edge cases still to place

        - Overflow
    stop: {}
    expect: { refused: true, says: must become rows }
