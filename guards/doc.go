// Package guards holds the functions that a flow's expressions call. They
// report facts about the project; what follows from those is the flow's to say.
//
// docs/functions.md lists the functions. The sections below give the forms of
// the documents that some of them read. A file reads the same in UTF-16, with a
// byte order mark or with CRLF line ends. Markdown's comments and code blocks
// are skipped.
//
// # checklist and task_list
//
// A box counts at the start of a list item or a heading, at any depth. [x] and
// check marks are done. [ ] and other symbols, such as [-], are open. A letter,
// as in [P], is a tag and no box. For "T004 [P] Test it", an item's id is "T004"
// and its tags are ["P"].
//
// task_list reads such boxes as a numbered outline. Its numbers ask for some
// tasks with their sub-tasks, as in ["2", "3.1"], and [] asks for all.
//
// # phases
//
// A phase is a line of an overview, where the box decides whether it is done:
//
//	current_phase: phase2_query
//	## Phases
//	- [x] phase1_load: Read the stations → complete
//	- [ ] phase2_query: Next tide → in_progress (1/3)
//
// Or it is a section of a roadmap, which may also have the fields Scope,
// Deliverable and Depends on:
//
//	### Phase 2: Next tide
//	**Goal:** Give the next tide.
//	**Status:** in-progress
//
// # spec
//
// The criteria are the bullets under Acceptance Criteria, and an open question
// is written [[ ASK: question ]]. The sections that a spec needs depend on its kind:
//
//   - With "What we're building", it needs Non-goals, Acceptance criteria, Edge
//     cases, Trade-offs and Open questions. The option is feature_sections.
//   - With Tasks and Proof, it needs Files, Acceptance criteria and Risks. The
//     option is plan_sections.
//   - Any other needs Goal, Acceptance Criteria and Out of Scope. The option is
//     phase_sections.
//
// Options replace those lists and the vague phrases, as in
// spec(path, {vague: ["is fast"], phase_sections: ["Goal"]}).
//
// # plan
//
// A plan lists its gates, even if only as "risk_gates: []", and then its tasks:
//
//	risk_gates:
//	  - { task: 1, kind: schema-migration, reason: Rewrites the file, confirmation: "Rewrite it?" }
//	## Tasks
//	### Task 1: Index the stations [[ VERIFY: test ]]
//	- **Verification:** `go test ./index`
//	- **Commit:** `feat(index): look up by name`
//	- **Allowed paths:** index/**, go.mod
//	- **Forbidden paths:** cmd/**
//
// Without "Task N" headings, the tasks are the bullets under Tasks. A gate can
// also be a bullet under Risks that ends with "confirm: yes".
//
// VERIFY is test, eval, spec-check or none. Above the first task it is the whole
// plan's. [[ NO-TEST: why ]] and [[ UNTESTED: why ]] give a task's reason for
// having no test. plan(path, {bug_words: LIST}) replaces the words that suggest
// a bug.
//
// # verdict
//
// A review is JSON, YAML, or Markdown with front matter and a table of findings
// that has a Severity column. The least that passes is {"status": "pass"}. The
// reviews of the software-engineer plugin and of spec-kit-tdd are read too.
//
// The worst thing that any file says decides. The verdict is fail for a missing
// or unreadable file, a status that is fail, unknown or absent, a blocker,
// critical or HIGH finding, or failed tests. It is partial for that status, a
// major finding or one of unknown severity, an unmet criterion, or tests that
// were not run.
//
// # behaviors
//
// Every table with the columns id and state is read:
//
//	| id | behavior             | traces | kind    | state   | test                            |
//	| -- | -------------------- | ------ | ------- | ------- | ------------------------------- |
//	| A1 | Finds a name by part | AC-1   | example | PENDING | `tests/test_find.py::test_part` |
//
// PENDING, RED, GREEN and BLOCKED are open, and DONE, BASELINE and DROPPED are
// not. The bullets under "Invariants and edge cases still to place" keep the
// list from being complete.
//
// # speckit_profile
//
// The front matter has a stack for each way of running tests:
//
//	stacks:
//	  python:
//	    suite: pytest
//	    single: 'pytest "{file}::{name}"'
//	    test_glob: "tests/**/test_*.py"
//
// A stack without a suite is ignored. It may also have these keys:
//
//   - file, acceptance, coverage, mutation and watch are its other commands, and
//     cwd is the folder in which they run.
//   - helpers are globs for the files that help the tests.
//   - exemplar is a test file on which flowgate tries the commands, or a map with
//     a unit and an acceptance file. example names a test in it.
//   - side_effects is true if the suite reaches a real service or real data.
//   - inline_tests is true if tests lie in source files, as by default for cargo.
package guards
