flow: openspec
params: { change: mend }
{{.Before}}
files:
  {{.Project}}
  openspec/changes/mend/proposal.md: "## Why\nTwice 2 is 4.\n"
  openspec/changes/mend/.openspec.yaml: "skip_specs: true\n"
  openspec/changes/mend/tasks.md: "- [ ] 1.1 Mend double\n"
steps:
  {{.Work}}
  - write: { openspec/changes/mend/tasks.md: "- [x] 1.1 {{if .Reworded}}Deferred{{else}}Mend double{{end}}\n" }
  {{.Insist}}
