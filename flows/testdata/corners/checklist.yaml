flow: checklist
params: { checks: [test] } # without a check, changed code always has a note
{{.Before}}
files:
  {{.Project}}
  TODO.md: "- [ ] Mend double\n"
steps:
  {{.Work}}
  - write: { TODO.md: "- [x] {{if .Reworded}}Deferred{{else}}Mend double{{end}}\n" }
  {{.Insist}}
