flow: plan
params: { run_tests: true } # without it, changed code always has a note
{{.Before}}
files:
  {{.Project}}
  .plan/overview.md: "## Phases\n- [ ] mend: Arithmetic → pending\n"
  .plan/phases/mend/spec.md: Twice 2 is 4.
  .plan/phases/mend/checklist.md: "- [ ] Mend double\n"
steps:
  - prompt: approve
  {{.Work}}
  - write: { .plan/phases/mend/checklist.md: "- [x] {{if .Reworded}}Deferred{{else}}Mend double{{end}}\n" }
  {{.Insist}}
