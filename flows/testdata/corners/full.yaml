flow: full
{{.Before}}
files:
  {{.Project}}
  .se/roadmap.md: "### Phase 1: Mend\n**Goal:** Twice 2 is 4.\n**Status:** in-progress\n"
steps:
  {{template "phase" .}}
  {{.Insist}}
