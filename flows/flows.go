package flows

import (
	"embed"
	"io/fs"
)

//go:embed *.yaml modules rules released
var definitions embed.FS

//go:embed agents/*.md
var agents embed.FS

// Builtin has each built-in flow as NAME.yaml, and each module and rule set
// likewise in modules/ and rules/. The texts of earlier releases lie under released/, where a
// flow.Loader finds them.
func Builtin() fs.FS { return definitions }

// Agents has each agent as NAME.md, with Claude Code's front matter.
func Agents() fs.FS {
	// Sub fails only for a malformed name.
	folder, _ := fs.Sub(agents, "agents")
	return folder
}
