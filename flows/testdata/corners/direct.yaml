flow: direct
{{.Before}}
files:
  {{.Project}}
steps:
  {{.Work}}
  {{.Insist}}
