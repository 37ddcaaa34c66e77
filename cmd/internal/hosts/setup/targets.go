package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
)

// target is what init needs to know of a host, beyond its protocol.
type target struct {
	// programs on PATH, or marks in the project, show that the host is in use.
	programs []string
	marks    []string
	// flat settings list handlers without groups, and carry a version.
	flat bool
	// The host reads strict JSON, but for these.
	takesComments, takesBOM bool
	// permits let the agent run its own flowgate commands unasked. They go in
	// the array at permitsAt, or are the lines of permitsFile.
	permit      string
	permitsAt   []string
	permitsFile string
	// agents is the folder of subagents, and renderAgent gives a file in it.
	agents      string
	renderAgent func(agent) (name, content string)
	// memory is the folder in which subagents keep notes, if they can.
	memory string
	// trust is what the person must still do before hooks run.
	trust string
}

func targetOf(host *hosts.Host) target {
	switch host.Name {
	case "codex":
		return target{
			programs: []string{"codex"}, marks: []string{".codex"},
			permit: `prefix_rule(pattern = ["flowgate", "%s"], decision = "allow")`, permitsFile: ".codex/rules/flowgate.rules",
			agents: ".codex/agents/", renderAgent: codexAgent,
			trust: "start it here, trust the folder, then trust the hooks in /hooks. Until then it skips them in silence.",
		}
	case "gemini":
		return target{
			programs: []string{"gemini"}, marks: []string{".gemini", "GEMINI.md"},
			takesComments: true,
			// No permits: once tools.allowed names a shell command, Gemini denies all others.
			agents: ".gemini/agents/", renderAgent: geminiAgent,
			trust: "start it in this folder, not below it; trust the folder and enable the new agents. It asks before the agent first runs flowgate.",
		}
	case "copilot":
		return target{
			programs: []string{"copilot"}, marks: []string{".github/copilot-instructions.md", ".github/copilot", ".github/agents", host.File},
			flat:   true,
			agents: ".github/agents/", renderAgent: copilotAgent,
			trust: "start it here and trust the folder. It asks before the agent first runs flowgate.",
		}
	case "cursor":
		return target{
			programs: []string{"cursor", "cursor-agent"}, marks: []string{".cursor", ".cursorrules"},
			// What it takes is not known, so nothing is held against a file.
			flat: true, takesComments: true, takesBOM: true,
			agents: ".cursor/agents/", renderAgent: cursorAgent,
			trust: "open this folder and trust the workspace.",
		}
	default:
		return target{
			programs: []string{"claude"}, marks: []string{".claude", "CLAUDE.md"},
			takesBOM: true,
			permit:   "Bash(flowgate %s:*)", permitsAt: []string{"permissions", "allow"},
			agents: ".claude/agents/", renderAgent: claudeAgent, memory: ".claude/agent-memory/",
			trust: "start it in this folder, not below it, and trust the folder.",
		}
	}
}

// Detect lists the hosts that the project's files or PATH show to be in use.
func Detect(root string) []*hosts.Host {
	inProject := func(mark string) bool {
		_, err := os.Stat(filepath.Join(root, mark))
		return err == nil
	}
	onPath := func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	}
	return slices.DeleteFunc(hosts.All(), func(host *hosts.Host) bool {
		t := targetOf(host)
		return !slices.ContainsFunc(t.marks, inProject) && !slices.ContainsFunc(t.programs, onPath)
	})
}

// TrustStep is what the person must do before the host runs project hooks.
func TrustStep(host *hosts.Host) string { return targetOf(host).trust }

// Root is the project that a folder belongs to: the nearest that has .flowgate
// or is a repository, or else the folder itself. It never climbs to the home
// folder, where a host's settings apply to every project.
func Root(start string) string {
	home, _ := os.UserHomeDir()
	for folder := start; folder != home && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		for _, mark := range []string{".flowgate", ".git"} {
			if _, err := os.Stat(filepath.Join(folder, mark)); err == nil {
				return folder
			}
		}
	}
	return start
}
