flow: triage
as_default: true
{{.Before}}
files:
  {{.Project}}
steps:
  - prompt: Mend double.
  - fire: direct
  {{.Work}}
  {{.Insist}}
