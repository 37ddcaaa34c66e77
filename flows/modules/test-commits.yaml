version: 1
name: test-commits
description: The commits show that the test came first. A fix follows its test, and a refactoring has no feat or fix.
extends: commit-rules
exports: [in_order, test_is_first, has_code, can_split, how_to_split, too_late_to_order, note_disorder]

params:
  applies: { default: true, description: Whether there is a failing test to commit. }
  always: { default: false, description: Whether work that is no fix needs a test commit too. }
  bug: { default: false, description: "Whether the work is a fix, whatever its commits say." }
  stubbed: { default: false, description: "Whether the test needed a stub, which may then be in its commit." }
  refactoring: { default: false, description: Whether the work changes no behaviour. }
  tests: { default: [], description: Globs for the files that hold tests. With none only a commit's type counts. }
  not_source: { default: ["**"], description: Globs for the files that are not source. }

guards:
  in_order: only_refactored and test_committed_first
  only_refactored:
    expr: not params.refactoring or none(rewritable, .type in ["feat", "fix"])
    message: A feat or fix commit needs a test that failed first. Run `flowgate fire redo`, or reword the commit.
  test_committed_first:
    expr: test_is_first or not can_split
    message: [{ if: is_fix, text: "A bug fix takes {{ how_to_split }}" }, text: "This work takes {{ how_to_split }}"]

actions:
  note_disorder: [note: "{{ disorder }}"]

let:
  is_fix: params.bug or any(own, .type == "fix")
  first_fix: findIndex(own, .type == "fix")
  first_code: >-
    findIndex(own, .type in ["feat", "fix"] or .type != "test" and len(outside(work(.files), params.not_source)) > 0)
  code_index: [{ if: first_fix != nil and not params.always, value: first_fix }, value: first_code ?? len(own)]
  has_code: code_index < len(own)
  test_commits: >-
    filter(own[:code_index], .type == "test" and (len(params.tests) == 0 or len(within(.files, params.tests)) > 0))
  test_stands_alone: params.stubbed or any(test_commits, len(outside(work(.files), params.not_source)) == 0)
  test_is_first:
    - { if: not params.required or not params.applies or len(own) == 0, value: "true" }
    - { if: is_fix, value: len(test_commits) > 0 and has_code and test_stands_alone }
    - value: not params.always or not has_code or len(test_commits) > 0

  can_split: len(rewritable) > 0 and code_index >= len(own) - len(rewritable)
  how_to_split:
    all:
      - "two commits: `test: ...` with the failing test alone, then the code."
      - - if: can_split
          text: Split yours with `git reset --soft {{ rewritable[0].sha[:7] }}~ && git reset`, and commit again.
        - text: It is too late to split yours.

  # What is still wrong once in_order holds lies in commits that may not be rewritten.
  disorder:
    - if: not test_is_first
      text: The failing test was not committed ahead of the code, and it is too late to split the commits
    - if: params.refactoring and any(own, .type in ["feat", "fix"])
      text: A feat or fix was committed with no test seen failing
  too_late_to_order: disorder != ""
