flow: everyday
as_default: true
{{.Before}}
files:
  {{.Project}}
steps:
  - prompt: Mend double.
  {{.Work}}
  {{.Insist}}
