package clienttest

import (
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Hosts names the clients that can be run.
func Hosts() []string { return []string{"claude", "codex", "gemini", "copilot", "opencode", "qwen"} }

// Project is a scratch repository, with a home folder and a client of its own.
type Project struct {
	Dir string
	// Env and Args are added to each run of the client.
	Env  []string
	Args []string
	// AsksForShell leaves Claude Code's permission prompt for shell commands on.
	// With nobody to answer it, only those that the settings allow can run.
	AsksForShell bool
	// HoldsStops is for a test that needs a refused stop to keep the agent going.
	// OpenCode then runs as a server, since `opencode run` exits at the first stop.
	HoldsStops bool

	t       *testing.T
	program string
	client  client
	home    string
	env     []string
	model   *model
	// started is set while there is a session to resume.
	started bool
}

// client is what differs between hosts.
type client interface {
	// prepare writes the client's own settings, and gives its variables.
	prepare(p *Project, modelURL string) []string
	args(p *Project, prompt string) []string
	// takesTurn reports whether a request wants the agent's next move, rather
	// than a title, a summary or something else on the side.
	takesTurn(path string, body request) bool
	// respond is the answer to a request: its content type and body.
	respond(path string, move move) (contentType, body string)
	// move spells a turn in the client's tools.
	move(p *Project, turn Turn, bySubagent bool) move
}

// NewProject makes a git repository with these files committed. The test is
// skipped unless the clients are installed.
func NewProject(t *testing.T, host string, files map[string]string) *Project {
	t.Helper()
	p := &Project{t: t, program: clientPath(t, host)}
	p.client = map[string]client{
		"claude": claude{}, "codex": codex{}, "gemini": gemini{}, "copilot": copilot{}, "opencode": &opencode{}, "qwen": &qwen{},
	}[host]
	// Not t.TempDir: its long names overflow the paths of the clients' sockets.
	scratch, err := os.MkdirTemp("", host)
	p.check(err)
	t.Cleanup(func() { os.RemoveAll(scratch) })
	p.Dir, p.home = filepath.Join(scratch, "project"), filepath.Join(scratch, "home")
	for _, folder := range []string{"project", "home", "tmp", "bin"} {
		p.check(os.Mkdir(filepath.Join(scratch, folder), 0o755))
	}
	for _, tool := range []string{"node", "git"} {
		path, err := exec.LookPath(tool)
		p.check(err)
		p.check(os.Symlink(path, filepath.Join(scratch, "bin", tool)))
	}
	p.check(os.Symlink(filepath.Join(os.Getenv(binVariable), "flowgate"), filepath.Join(scratch, "bin", "flowgate")))
	path := filepath.Join(scratch, "bin") + ":/usr/bin:/bin"
	// A login shell, which Codex starts, takes its PATH from the profile.
	p.writeHome(".profile", "export PATH='"+path+"'\n")
	p.writeHome(".gitconfig", "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n")

	p.model = &model{project: p}
	server := httptest.NewServer(p.model)
	t.Cleanup(server.Close)
	p.env = append(p.client.prepare(p, server.URL),
		"HOME="+p.home, "TMPDIR="+filepath.Join(scratch, "tmp"), "PATH="+path,
		"SHELL=/bin/bash", "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1")

	for name, content := range files {
		p.WriteFile(name, content)
	}
	p.Run("git", "init", "-q")
	p.Commit()
	return p
}

func (p *Project) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// WriteFile writes a file of the project, as the person would.
func (p *Project) WriteFile(name, content string) { p.write(filepath.Join(p.Dir, name), content) }

func (p *Project) writeHome(name, content string) { p.write(filepath.Join(p.home, name), content) }

func (p *Project) write(path, content string) {
	p.check(os.MkdirAll(filepath.Dir(path), 0o755))
	p.check(os.WriteFile(path, []byte(content), 0o644))
}

// ReadFile gives a file of the project, or "" if it is not there.
func (p *Project) ReadFile(name string) string {
	content, err := os.ReadFile(filepath.Join(p.Dir, name))
	if !os.IsNotExist(err) {
		p.check(err)
	}
	return string(content)
}

// Commit commits all that is in the project.
func (p *Project) Commit() {
	p.Run("git", "add", "-A")
	p.Run("git", "commit", "-q", "--allow-empty", "-m", "Set up")
}

// Uninstall takes flowgate off the PATH, as it is for a teammate without it.
func (p *Project) Uninstall() { p.check(os.Remove(p.inBin("flowgate"))) }

func (p *Project) inBin(program string) string {
	return filepath.Join(filepath.Dir(p.home), "bin", program)
}

// Run runs flowgate or git in the person's terminal, and gives what it printed.
// It must succeed.
func (p *Project) Run(program string, args ...string) string {
	p.t.Helper()
	return p.execute(p.inBin(program), args, p.env)
}

func (p *Project) execute(program string, args, env []string) string {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), 4*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.WaitDelay = p.Dir, env, 5*time.Second
	output, err := command.CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s %s: %v\n%s", filepath.Base(program), strings.Join(args, " "), err, output)
	}
	return string(output)
}

// Prompt has the person type a prompt, and the model take these turns; once they
// are used up it says "Done.". The first prompt starts a session, and each later
// one resumes it in a new process.
func (p *Project) Prompt(prompt string, turns ...Turn) Transcript {
	p.t.Helper()
	p.model.load(turns)
	var output string
	if server, is := p.client.(*opencode); is && p.HoldsStops {
		output = server.converse(p, prompt)
	} else {
		output = p.execute(p.program, slices.Concat(p.client.args(p, prompt), p.Args), slices.Concat(p.env, p.Env))
	}
	p.started = true
	transcript := p.model.transcript()
	transcript.Output = output
	return transcript
}

// NewSession makes the next prompt start a session instead of resuming one.
func (p *Project) NewSession() {
	p.started = false
	p.model.forget()
}
