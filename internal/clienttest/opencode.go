package clienttest

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// opencode talks to its model as Copilot does.
type opencode struct {
	copilot
	// server is the address of `opencode serve`, once it runs, and session the one in use there.
	server, session string
}

func (*opencode) prepare(_ *Project, modelURL string) []string {
	config := object{"model": "mock/scripted", "snapshot": false, "provider": object{"mock": object{
		"npm": "@ai-sdk/openai-compatible", "options": object{"baseURL": modelURL + "/v1", "apiKey": "dummy"},
		"models": object{"scripted": object{}},
	}}}
	return []string{
		"OPENCODE_CONFIG_CONTENT=" + encode(config), "npm_config_offline=true", "OPENCODE_DISABLE_AUTOUPDATE=1",
		"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
	}
}

func (*opencode) args(p *Project, prompt string) []string {
	if p.started {
		return []string{"run", "--continue", prompt}
	}
	return []string{"run", prompt}
}

func (*opencode) move(p *Project, turn Turn, _ bool) move {
	switch turn.kind {
	case write:
		return move{tool: "write", input: object{"filePath": filepath.Join(p.Dir, turn.subject), "content": turn.text}}
	case shell:
		return move{tool: "bash", input: object{"command": turn.subject}}
	case delegate:
		return move{tool: "task", input: object{"subagent_type": turn.subject, "prompt": turn.text, "description": "A task"}}
	}
	return move{words: turn.text}
}

// converse sends a prompt to the server that OpenCode's interfaces talk to. A
// session is idle at each refused stop too, so the end is read from flowgate's record of calls.
func (o *opencode) converse(p *Project, prompt string) string {
	p.t.Helper()
	calls := filepath.Join(p.home, "calls.jsonl")
	if o.server == "" {
		o.serve(p, "FLOWGATE_DEBUG="+calls)
	}
	if !p.started {
		var session struct{ ID string }
		p.check(json.Unmarshal(o.request(p, http.MethodPost, "/session", object{}), &session))
		o.session = session.ID
	}
	p.write(calls, "")
	messages := "/session/" + o.session + "/message"
	o.request(p, http.MethodPost, messages, object{"parts": []object{{"type": "text", "text": prompt}}})
	for deadline := time.Now().Add(4 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		record, err := os.ReadFile(calls)
		p.check(err)
		if slices.ContainsFunc(strings.Split(string(record), "\n"), endsTurn) {
			return string(o.request(p, http.MethodGet, messages, nil))
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("no stop was let through:\n%s", record)
		}
	}
}

func endsTurn(call string) bool {
	return strings.Contains(call, `"hook_event_name":"Stop"`) && !strings.Contains(call, `\"decision\":\"block\"`)
}

func (o *opencode) serve(p *Project, variable string) {
	p.t.Helper()
	command := exec.CommandContext(p.t.Context(), p.program, "serve", "--hostname", "127.0.0.1", "--port", "0")
	command.Dir, command.Env, command.WaitDelay = p.Dir, slices.Concat(p.env, p.Env, []string{variable}), 5*time.Second
	output, err := command.StdoutPipe()
	p.check(err)
	p.check(command.Start())
	p.t.Cleanup(func() { _ = command.Wait() }) // The test's end has killed it.
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), "listening on "); found {
			o.server = address
			return
		}
	}
	p.t.Fatal("opencode serve ended without saying where it listens")
}

func (o *opencode) request(p *Project, method, path string, body object) []byte {
	p.t.Helper()
	var content io.Reader
	if body != nil {
		content = strings.NewReader(encode(body))
	}
	request, err := http.NewRequestWithContext(p.t.Context(), method, o.server+path, content)
	p.check(err)
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: 4 * time.Minute}).Do(request)
	p.check(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	p.check(err)
	if response.StatusCode != http.StatusOK {
		p.t.Fatalf("%s %s: %s: %s", method, path, response.Status, answer)
	}
	return answer
}
