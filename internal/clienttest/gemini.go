package clienttest

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
)

type gemini struct{}

func (gemini) prepare(p *Project, modelURL string) []string {
	p.writeHome(".gemini/settings.json", encode(object{
		"security":  object{"auth": object{"selectedType": "gemini-api-key"}},
		"privacy":   object{"usageStatisticsEnabled": false},
		"telemetry": object{"enabled": false},
		"general":   object{"enableAutoUpdate": false},
	}))
	return []string{"GOOGLE_GEMINI_BASE_URL=" + modelURL, "GEMINI_API_KEY=dummy", "GEMINI_CLI_TRUST_WORKSPACE=true"}
}

// enableAgents does what the person does in Gemini's dialog for new agents.
func (gemini) enableAgents(p *Project) {
	files, err := filepath.Glob(filepath.Join(p.Dir, ".gemini", "agents", "*.md"))
	p.check(err)
	enabled := object{}
	for _, file := range files {
		content, err := os.ReadFile(file)
		p.check(err)
		sum := sha256.Sum256(content)
		enabled[strings.TrimSuffix(filepath.Base(file), ".md")] = hex.EncodeToString(sum[:])
	}
	p.writeHome(".gemini/acknowledgments/agents.json", encode(object{p.Dir: enabled}))
}

func (g gemini) args(p *Project, prompt string) []string {
	g.enableAgents(p)
	args := []string{"-m", "gemini-2.5-pro", "--approval-mode", "yolo", "-p", prompt}
	if p.started {
		args = append(args, "--resume", "latest")
	}
	return args
}

func (gemini) takesTurn(path string, body request) bool {
	return strings.HasSuffix(path, ":streamGenerateContent") && body.offersTools()
}

func (gemini) move(_ *Project, turn Turn, bySubagent bool) move {
	switch {
	case turn.kind == write:
		return move{tool: "write_file", input: object{"file_path": turn.subject, "content": turn.text}}
	case turn.kind == shell:
		return move{tool: "run_shell_command", input: object{"command": turn.subject}}
	case turn.kind == delegate:
		return move{tool: "invoke_agent", input: object{"agent_name": turn.subject, "prompt": turn.text}}
	case turn.kind == say && bySubagent:
		return move{tool: "complete_task", input: object{"result": turn.text}}
	}
	return move{words: turn.text}
}

func (gemini) respond(path string, m move) (contentType, body string) {
	part := object{"text": m.words}
	if m.tool != "" {
		part = object{"functionCall": object{"id": m.id, "name": m.tool, "args": m.input}}
	}
	answer := object{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": 10, "candidatesTokenCount": 1, "totalTokenCount": 11},
	}
	switch {
	case strings.HasSuffix(path, ":streamGenerateContent"):
		return stream(answer)
	case strings.HasSuffix(path, ":generateContent"):
		return "application/json", encode(answer)
	}
	return "", ""
}
