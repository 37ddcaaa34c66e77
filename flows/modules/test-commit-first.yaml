version: 1
name: test-commit-first
description: The commits show that the test came first. A fix follows its test, and a refactoring has no feat or fix.
exports: [in_order, has_code, past_mending, note_disorder]

params:
  applies: { default: true, description: Whether there is a failing test to commit. }
  always: { default: false, description: Whether work that is no fix needs a test commit too. }
  bug: { default: false, description: "Whether the work is a fix, whatever its commits say." }
  stubbed: { default: false, description: "Whether the test needed a stub, which may then be in its commit." }
  refactoring: { default: false, description: Whether the work changes no behaviour. }
  tests: { default: [], description: Globs for the files that hold tests. }
  not_source: { default: [], description: Globs for the files that are not source. }

use: { commits: commit-rules }

guards:
  in_order: only_refactored and test_committed_first
  only_refactored:
    expr: not params.refactoring or none(commits.rewritable, .type in ["feat", "fix"])
    message: A feat or fix commit needs a test that failed first. Run `flowgate fire redo`, or reword the commit.
  test_committed_first:
    expr: test_is_first or not can_split
    message:
      all:
        - [{ if: is_fix, text: A bug fix }, { text: This work }]
        - >-
          takes two commits: `test: ...` with the failing test alone, then the code. Split yours with
          `git reset --soft {{ commits.rewritable[0].sha[:7] }}~ && git reset`, and commit again.

actions:
  note_disorder: [note: "{{ disorder }}"]

let:
  is_fix: params.bug or any(commits.own, .type == "fix")
  code_index: >-
    findIndex(commits.own, .type == "fix")
    ?? findIndex(commits.own, .type != "test" and len(outside(work(.files), params.not_source)) > 0)
    ?? len(commits.own)
  has_code: code_index < len(commits.own)
  test_commits: filter(commits.own[:code_index], .type == "test" and len(within(.files, params.tests)) > 0)
  test_stands_alone: params.stubbed or any(test_commits, len(outside(work(.files), params.not_source)) == 0)
  test_is_first:
    - { if: not params.applies or len(commits.own) == 0, value: "true" }
    - { if: is_fix, value: len(test_commits) > 0 and has_code and test_stands_alone }
    - value: not params.always or len(test_commits) > 0
  can_split: len(commits.rewritable) > 0 and code_index >= len(commits.own) - len(commits.rewritable)

  # What is still wrong once in_order holds lies in commits that may not be rewritten.
  disorder:
    - if: not test_is_first
      text: The failing test was not committed ahead of the code, and it is too late to split the commits
    - if: params.refactoring and any(commits.own, .type in ["feat", "fix"])
      text: A feat or fix was committed with no test seen failing
  past_mending: disorder != ""
