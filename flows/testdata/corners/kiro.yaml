flow: kiro
params: { spec: mend }
{{.Before}}
files:
  {{.Project}}
  .kiro/specs/mend/bugfix.md: "1.1 WHEN 2 is doubled THEN the system gives 2\n"
  .kiro/specs/mend/design.md: "One function.\n"
  .kiro/specs/mend/tasks.md: "- [ ] 1. Mend double\n"
steps:
  {{.Work}}
  - write: { .kiro/specs/mend/tasks.md: "- [x] 1. {{if .Reworded}}Deferred{{else}}Mend double{{end}}\n" }
  {{.Insist}}
