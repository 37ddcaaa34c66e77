flow: tdd
{{.Before}}
files:
  {{.Project}}
steps:
  {{if .Labelled}}- fire: refactor # labelled{{end}}
  {{.Work}}
  {{.Insist}}
