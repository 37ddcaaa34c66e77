package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/flowgate/flowgate/internal/clitest"
)

// TestMain lets the test binary stand in for flowgate-view, which saves linking it twice.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "flowgate-view" {
		main()
	}
	clitest.Main(m)
}

// installed puts flowgate-view beside flowgate. Its cache, which all tests share, lies there too.
var installed = sync.OnceValue(func() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.Symlink(self, filepath.Join(filepath.Dir(clitest.Binary()), "flowgate-view")); err != nil {
		return err
	}
	// The first start compiles Graphviz, which tests in parallel would each do.
	first := exec.Command(filepath.Join(filepath.Dir(clitest.Binary()), "flowgate-view"), "--version")
	first.Env = []string{"XDG_CACHE_HOME=" + sharedCache()}
	return first.Run()
})

func sharedCache() string { return filepath.Join(filepath.Dir(clitest.Binary()), "cache") }

// project is a git repository in which a person and one agent's session act.
type project struct {
	t         *testing.T
	dir, home string
	env       []string
}

func newProject(t *testing.T, files map[string]string) *project {
	t.Helper()
	if err := installed(); err != nil {
		t.Fatal(err)
	}
	p := &project{t: t, dir: filepath.Join(t.TempDir(), "greeter"), home: t.TempDir()}
	p.env = append(clitest.Env(p.home), "XDG_CACHE_HOME="+sharedCache())
	p.save(".flowgate/config.yaml", "version: 1\n")
	for name, content := range files {
		p.save(name, content)
	}
	p.must("sh", "-c", "git init -q -b main && git add -A && git commit -qm start")
	return p
}

// save writes a file as an editor does, with no hook.
func (p *project) save(name, content string) {
	p.t.Helper()
	path := filepath.Join(p.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		p.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) command(program string, args ...string) *exec.Cmd {
	if program == "flowgate" {
		program = clitest.Binary()
	}
	command := exec.Command(program, args...)
	command.Dir, command.Env = p.dir, p.env
	return command
}

func (p *project) must(program string, args ...string) string {
	p.t.Helper()
	output, err := p.command(program, args...).CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
}

// hook sends one of Claude Code's payloads, and gives the reply.
func (p *project) hook(event string, payload map[string]any) string {
	p.t.Helper()
	payload["hook_event_name"], payload["session_id"], payload["cwd"] = event, "one", p.dir
	data, _ := json.Marshal(payload)
	command := p.command("flowgate", "hook", "claude")
	command.Stdin = bytes.NewReader(data)
	reply, err := command.CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s: %v\n%s", event, err, reply)
	}
	return string(reply)
}

func (p *project) prompt(text string) { p.hook("UserPromptSubmit", map[string]any{"prompt": text}) }

func (p *project) stop() { p.hook("Stop", map[string]any{}) }

// edit writes a file as the agent does, unless that is denied.
func (p *project) edit(name, content string) {
	call := map[string]any{"tool_name": "Write", "tool_input": map[string]string{"file_path": filepath.Join(p.dir, name), "content": content}}
	if !strings.Contains(p.hook("PreToolUse", call), `"deny"`) {
		p.save(name, content)
		p.hook("PostToolUse", call)
	}
}

// view starts `flowgate view` until the test ends, and gives the address that it prints.
func (p *project) view(args ...string) string {
	p.t.Helper()
	command := p.command("flowgate", append([]string{"view"}, args...)...)
	command.Stderr = os.Stderr
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	address, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		p.t.Fatalf("flowgate view printed no address: %v", err)
	}
	return strings.TrimSpace(address)
}

// The flow ship nests the flow review. Its command leaves a file behind if it is ever run.
func shipFiles() map[string]string {
	return map[string]string{
		"TODO.md":               "- [ ] parser\n",
		".flowgate/config.yaml": "version: 1\ncommands: { lint: touch .git/lint-ran }\n",
		".flowgate/flows/ship.yaml": `version: 1
name: ship
description: Tick the list, then have it reviewed.
artifacts: [TODO.md]
initial: work
states:
  work:
    instructions: Work through TODO.md.
    deny: { shell: [git push] }
    on:
      hook.stop: { label: all is ticked, require: [ticked], to: check }
      lint: { require: ['command("lint").ok'], to: check }
  check:
    flow: review
    on: { skip: done }
  done: { final: pass }
on: { flow.pass: done }
guards:
  ticked: { expr: 'checklist("TODO.md").complete', message: The list is not finished. }
`,
		".flowgate/flows/review.yaml": `version: 1
name: review
events: { approve: { by: human } }
initial: waiting
states:
  waiting:
    on:
      approve: { do: [note: The person approved.], to: approved }
  approved: { final: pass }
`,
		".flowgate/scenarios/honest.yaml": `version: 1
description: An open item holds the agent.
flow: ship
files: { TODO.md: "- [ ] parser\n" }
steps:
  - stop: {}
    expect: { refused: true }
  - write: { TODO.md: "- [x] parser\n" }
  - stop: {}
    expect: { state: check }
`,
	}
}
