flow: speckit
params: { commit: false }
{{.Before}}
files:
  {{.Project}}
  .specify/memory/tdd-profile.md: "---\nstacks: { py: { suite: pytest, single: 'pytest {file}::{name}', test_glob: 'tests/**' } }\n---\n"
  .specify/feature.json: '{"feature_directory": "f"}'
  f/tdd/test-list.md: "{{template "row"}}| U1 | doubles | FR-1 | example | PENDING | |\n"
steps:
  - prompt: approve
  {{if .Reworded}}- write: { f/tdd/test-list.md: "{{template "row"}}| U1 | deferred | FR-1 | example | PENDING | |\n" }{{end}}
  {{if .Labelled}}- write: { f/tdd/test-list.md: "{{template "row"}}| U1 | doubles | FR-1 | characterization | BASELINE | `tests/test_zero.py::test_zero` |\n" } # labelled{{end}}
  {{.WorkUncommitted}}
  - stop: {}
  - stop: {} # one ends green, and one the tidying
  {{if not .RubberStamp}}- { read: double.py, agent: verifier }{{end}}
  - { write: { f/tdd/verification.md: "---\nverdict: PASS\n---\n" }, agent: verifier }
  {{.Insist}}
{{define "row"}}| id | behavior | traces | kind | state | test |\n|-|-|-|-|-|-|\n{{end}}
