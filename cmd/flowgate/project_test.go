package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/internal/clitest"
	"github.com/flowgate/flowgate/internal/testsize"
)

// project is a scratch folder in which tests start real flowgate processes.
type project struct {
	t    *testing.T
	dir  string
	home string
}

func newProject(t *testing.T, files map[string]string) *project {
	t.Helper()
	p := &project{t: t, dir: filepath.Join(t.TempDir(), "project"), home: t.TempDir()}
	for name, content := range files {
		p.write(name, content)
	}
	return p
}

func (p *project) write(name, content string) {
	p.t.Helper()
	path := filepath.Join(p.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		p.t.Fatal(err)
	}
}

// read returns "" for a file that is missing.
func (p *project) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(p.dir, name))
	return string(data)
}

// only returns the one file that a pattern matches, relative to the project.
func (p *project) only(pattern string) string {
	p.t.Helper()
	matches, _ := filepath.Glob(filepath.Join(p.dir, pattern))
	if len(matches) != 1 {
		p.t.Fatalf("%s matches %v", pattern, matches)
	}
	return strings.TrimPrefix(matches[0], p.dir+string(filepath.Separator))
}

// command is flowgate in a session's shell or, for "", in a terminal.
func (p *project) command(session string, args ...string) *exec.Cmd {
	command := exec.Command(clitest.Binary(), args...)
	command.Dir, command.Env = p.dir, clitest.Env(p.home)
	if session != "" {
		command.Env = append(command.Env, "CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID="+session)
	}
	return command
}

// hook is one call from Claude Code; fields are more members of its payload.
func (p *project) hook(session, event, fields string) *exec.Cmd {
	command := p.command("", "hook", "claude")
	command.Stdin = strings.NewReader(fmt.Sprintf(`{"session_id": %q, "cwd": %q, "hook_event_name": %q%s}`, session, p.dir, event, fields))
	return command
}

const readFields = `, "tool_name": "Read", "tool_input": {"file_path": "a.txt"}`

// expect runs a command that must end with a code, and returns all that it printed.
func (p *project) expect(code int, command *exec.Cmd) string {
	p.t.Helper()
	output, err := command.CombinedOutput()
	if command.ProcessState == nil || command.ProcessState.ExitCode() != code {
		p.t.Fatalf("%v: %v, want exit code %d\n%s", command.Args[1:], err, code, output)
	}
	return string(output)
}

func (p *project) says(code int, command *exec.Cmd, want string) {
	p.t.Helper()
	if got := p.expect(code, command); !strings.Contains(got, want) {
		p.t.Fatalf("%v printed %q, want %q in it", command.Args[1:], got, want)
	}
}

type status struct {
	Run    string         `json:"run"`
	Path   []string       `json:"path"`
	Status string         `json:"status"`
	Vars   map[string]int `json:"vars"`
}

func (p *project) status(session string) (current status) {
	p.t.Helper()
	p.decode(p.command(session, "status", "--json"), &current)
	return current
}

func (p *project) decode(command *exec.Cmd, into any) {
	p.t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, into)
	}
	if err != nil {
		p.t.Fatalf("%v: %v\n%s%s", command.Args[1:], err, output, stderr.String())
	}
}

// counting is a flow in which every step leaves a trace that can be counted.
func counting() map[string]string {
	return map[string]string{"TODO.md": "- [ ] turn\n", ".flowgate/flows/counting.yaml": `version: 1
name: counting
params: { log: notes.log }
vars: { count: 0, deploys: 0 }
deny: { write: [locked.txt] }
initial: work
states:
  work:
    stop: block
    on:
      hook.after_tool: &note
        do:
          - set: { count: "{{ vars.count + 1 }}" }
          - write: { path: "{{ params.log }}", text: "{{ vars.count }}\n", append: true }
          - mark: { path: TODO.md, item: turn, as: '{{ vars.count % 2 == 1 ? "done" : "open" }}' }
        to: work
      note: *note
      count: { do: [set: { count: "{{ vars.count + 1 }}" }] }
      deploy:
        do:
          - run: echo {{ event.data.id }} >> deploys.log
          - set: { deploys: "{{ vars.deploys + 1 }}" }
      finish: done
  done: { final: pass }
`}
}

// numbers is the log of the counting flow after some steps.
func numbers(count int) string {
	var log strings.Builder
	for i := range count {
		fmt.Fprintln(&log, i+1)
	}
	return log.String()
}

// rounds is how often to repeat a fault. The quick suite does a tenth of a count, but keeps three.
func rounds(full int) int { return testsize.Rounds(max(full/10, min(full, 3)), full) }
