flow: pdca
{{.Before}}
files:
  {{.Project}}
steps:
  {{template "phase" .}}
  {{.Insist}}
