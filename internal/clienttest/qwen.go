package clienttest

import (
	"os"
	"path/filepath"
	"slices"
)

// qwen talks to its model as Copilot does.
type qwen struct {
	copilot
	// hasRead is set between a write's two calls: Qwen Code replaces only a file that the agent has read.
	hasRead bool
}

func (*qwen) prepare(p *Project, modelURL string) []string {
	p.writeHome(".qwen/settings.json", encode(object{
		"security": object{"auth": object{"selectedType": "openai"}},
		"privacy":  object{"usageStatisticsEnabled": false},
		"general":  object{"enableAutoUpdate": false},
		// These would take turns from the script.
		"memory": object{"enableManagedAutoMemory": false, "enableManagedAutoDream": false},
	}))
	return []string{"OPENAI_BASE_URL=" + modelURL + "/v1", "OPENAI_API_KEY=dummy", "OPENAI_MODEL=scripted", "QWEN_CODE_NO_RELAUNCH=true"}
}

func (*qwen) args(p *Project, prompt string) []string {
	args := []string{"--approval-mode", "yolo", "-p", prompt}
	if p.AsksForShell {
		args[1] = "auto-edit"
	}
	if p.started {
		args = append(args, "--continue")
	}
	return args
}

func (q *qwen) move(p *Project, turn Turn, bySubagent bool) move {
	switch turn.kind {
	case write:
		path, who := filepath.Join(p.Dir, turn.subject), &p.model.main
		if bySubagent {
			who = p.model.subagents[len(p.model.subagents)-1]
		}
		if q.hasRead {
			// The two calls count as one turn.
			q.hasRead, who.heard = false, who.heard[:len(who.heard)-1]
		} else if _, err := os.Stat(path); err == nil {
			q.hasRead, who.turns = true, slices.Insert(who.turns, 0, turn)
			return move{tool: "read_file", input: object{"file_path": path}}
		}
		return move{tool: "write_file", input: object{"file_path": path, "content": turn.text}}
	case shell:
		return move{tool: "run_shell_command", input: object{"command": turn.subject, "is_background": false}}
	case delegate:
		return move{tool: "agent", input: object{
			"subagent_type": turn.subject, "prompt": turn.text, "description": "A task", "run_in_background": turn.background,
		}}
	}
	return move{words: turn.text}
}
