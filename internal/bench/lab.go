//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// lab is a folder with the built programs and the projects to time them in.
type lab struct {
	dir        string
	repository string
	goCache    string
}

func newLab(tags string) *lab {
	dir, err := os.MkdirTemp("", "flowgate-bench")
	check(err)
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	check(err)
	l := &lab{dir: dir, repository: strings.TrimSpace(string(module))}
	l.goCache = strings.TrimSpace(process{args: []string{"go", "env", "GOCACHE"}}.output())
	process{dir: l.repository, args: []string{"go", "build", "-tags", tags, "-o", dir, "./cmd/flowgate", "./internal/bench/empty"}}.output()
	return l
}

// project is a git repository in which a session works.
type project struct {
	*lab
	root    string
	session string
}

func (l *lab) newProject() project {
	root, err := os.MkdirTemp(l.dir, "project")
	check(err)
	check(os.CopyFS(root, os.DirFS(filepath.Join(l.repository, "examples", "ship"))))
	p := project{lab: l, root: root, session: "bench"}
	p.git("init", "-q")
	p.git("config", "user.name", "bench")
	p.git("config", "user.email", "bench@example.com")
	// Git would otherwise pack a large project in the background, while we time.
	p.git("config", "gc.auto", "0")
	p.commit()
	return p
}

func (p project) process(args ...string) process {
	return process{dir: p.root, args: args, env: []string{
		"PATH=" + p.dir + ":" + os.Getenv("PATH"), "HOME=" + p.dir, "GOCACHE=" + p.goCache, "GIT_CONFIG_NOSYSTEM=1",
		"CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID=" + p.session, "CLAUDE_PROJECT_DIR=" + p.root,
	}}
}

func (p project) empty() process { return p.process(filepath.Join(p.dir, "empty")) }

func (p project) flowgate(args ...string) process {
	return p.process(append([]string{filepath.Join(p.dir, "flowgate")}, args...)...)
}

func (p project) git(args ...string) { p.process(append([]string{"git"}, args...)...).output() }

func (p project) commit() {
	p.git("add", "-A")
	p.git("commit", "-qm", "chore: files")
}

func (p project) write(name, content string) {
	path := filepath.Join(p.root, name)
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(content), 0o644))
}

// hook is a call from Claude Code; fields are more members of its payload.
func (p project) hook(event, fields string) process {
	file, err := os.CreateTemp(p.dir, "payload")
	check(err)
	_, err = fmt.Fprintf(file, `{"session_id": %q, "transcript_path": "/home/user/.claude/projects/project/bench.jsonl",
		"cwd": %q, "permission_mode": "acceptEdits", "hook_event_name": %q%s}`, p.session, p.root, event, fields)
	check(err)
	check(file.Close())
	call := p.flowgate("hook", "claude")
	call.stdin = file.Name()
	return call
}

func (p project) tool(event, name, input string) process {
	return p.hook(event, fmt.Sprintf(`, "tool_name": %q, "tool_input": %s, "tool_use_id": "toolu_1"`, name, input))
}

func (p project) addFiles(count int) {
	for i := range count {
		p.write(fmt.Sprintf("src/%d/%d/file%d.txt", i/2500, i/50%50, i), fmt.Sprintln(i))
	}
	// Git rereads every file that is as young as its index.
	time.Sleep(2 * time.Second)
	p.commit()
}

func (p project) shellCall(event string) process {
	return p.tool(event, "Bash", `{"command": "git diff --stat | tail -5", "description": "Look at the change"}`)
}

func (p project) read(event string) process {
	return p.tool(event, "Read", fmt.Sprintf(`{"file_path": %q}`, filepath.Join(p.root, "calc.go")))
}

func (p project) edit(event, path string) process {
	return p.tool(event, "Edit", fmt.Sprintf(`{"file_path": %q, "old_string": "a", "new_string": "b"}`, filepath.Join(p.root, path)))
}

func (p project) gitStatus() process {
	return p.process("git", "--no-optional-locks", "status", "--porcelain", "-z", "-uall")
}

func (p process) printing(text string) process {
	p.prints = text
	return p
}
