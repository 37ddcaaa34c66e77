version: 1
description: Without a profile there is no loop, and setup proves each command of each stack.
flow: speckit
params: { end: setup }
config: { stop_limit: 10 }
files:
  api/tests/a.py: ""
  .specify/presets/.registry: '{"presets": {"a": {"priority": 20}, "b": {"priority": 5}, "c": {"priority": 1, "enabled": false}}}'
  .specify/presets/a/templates/tdd-stack-profile.md: ""
  .specify/presets/b/templates/tdd-stack-profile.md: ""
  .specify/presets/c/templates/tdd-stack-profile.md: ""
  .specify/presets/unlisted/templates/tdd-stack-profile.md: ""
  .specify/extensions/tdd/templates/tdd-stack-profile.md: ""
expect: { state: setup, says: Follow .specify/presets/b/templates/tdd-stack-profile.md }
steps:
  - files: { .specify/templates/overrides/tdd-stack-profile.md: "" }
    prompt: go
    expect: { says: Follow .specify/templates/overrides/tdd-stack-profile.md }
  - write: { api/a.py: x }
    expect: { refused: true }
  - write: { .specify/memory/constitution.md: Tests come first. }
    expect: { confirm: true }
  - write: { .specify/memory/tdd-profile.md: "---\nstacks: [\n---\n" }
  - stop: {}
    expect: { refused: true, says: [needs YAML frontmatter, "tdd-profile.md:"] }
  - write:
      .specify/memory/tdd-profile.md: |
        ---
        default: py
        stacks:
          py: { cwd: api, suite: all, single: "one {name}", coverage: cover, test_glob: "tests/**", exemplar: tests/a.py, side_effects: true }
          web: { suite: npm test, single: null, test_glob: "web/**" }
        ---
  - fire: check
    expect: { state: consent }
  - stop: {}
    expect: { refused: false, notifies: ["cd api && all # has side effects", "cd api && one {name}", cover, npm test] }
  - prompt: approve
    expect: { state: setup }
  - shell: make
    changes: { made.py: x }
  - prompt: approve
  - tests: no_runner
    stop: {}
    expect: { refused: true, says: "`suite` does not work in api" }
  - others: { files: { api/tests/a.py: null } }
    tests: { passed: [test_a] }
    stop: {}
    expect: { refused: true, says: "`exemplar.unit` must be a test file" }
  - others: { files: { api/tests/a.py: "" } }
  - tests: { passed: [test_a], with: { one test_a: empty } }
    stop: {}
    expect: { refused: true, says: "`single` did not run a test of tests/a.py named test_a" }
  - tests: { passed: [test_a] }
    stop: {}
    expect: { refused: true, says: passes for a name that matches nothing }
  - tests: { passed: [test_a], with: { one flowgate_no_such_test: empty, cover: no_runner } }
    fire: check
    expect: { refused: true, says: "`coverage` did not work" }
  - tests: { passed: [test_a], with: { one flowgate_no_such_test: empty, npm test: empty } }
    fire: check
    expect: { state: setup, says: "next: web" }
  - stop: {}
    expect: { outcome: pass, notifies: "Allowed despite its side effects: all" }
