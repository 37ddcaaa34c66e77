flow: light
params: { phase: "1" }
{{.Before}}
files:
  {{.Project}}
steps:
  {{template "phase" .}}
  {{.Insist}}
