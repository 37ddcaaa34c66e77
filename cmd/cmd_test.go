package cmd_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/internal/clitest"
)

const module = "github.com/flowgate/flowgate"

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// fromPage gives the block of docs/embedding.md that names a file.
func fromPage(t *testing.T, file string) string {
	t.Helper()
	block := regexp.MustCompile("(?s) file=" + regexp.QuoteMeta(file) + "\n(.*?)```").FindStringSubmatch(read(t, "../docs/embedding.md"))
	if block == nil {
		t.Fatalf("the page has no %s", file)
	}
	return block[1]
}

// project is a folder in which `flowgate` is a program built as a module of its own.
type project struct {
	*testing.T
	dir string
	env []string
}

func newProject(t *testing.T, program string) project {
	repository, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	source, bin := t.TempDir(), t.TempDir()
	// With our requirements and their sums, the build needs no network.
	ours := strings.Replace(read(t, "../go.mod"), module, "example.com/ourgate", 1)
	write(t, filepath.Join(source, "go.mod"), fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", ours, module, repository))
	write(t, filepath.Join(source, "go.sum"), read(t, "../go.sum"))
	write(t, filepath.Join(source, "main.go"), program)
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", filepath.Join(bin, "flowgate"), ".")
	build.Dir, build.Env = source, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	p := project{t, t.TempDir(), append(clitest.Env(t.TempDir()), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))}
	p.shell("git init -q && flowgate init --host claude", "")
	return p
}

func (p project) shell(line, input string) string {
	p.Helper()
	shell := exec.Command("sh", "-c", line)
	shell.Dir, shell.Env, shell.Stdin = p.dir, p.env, strings.NewReader(input)
	output, err := shell.CombinedOutput()
	if err != nil {
		p.Fatalf("%s: %v\n%s", line, err, output)
	}
	return string(output)
}

// hook runs the line that init wrote for one of Claude Code's events.
func (p project) hook(event string) string {
	p.Helper()
	var settings struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	if err := json.Unmarshal([]byte(read(p.T, filepath.Join(p.dir, ".claude/settings.json"))), &settings); err != nil {
		p.Fatal(err)
	}
	payload := fmt.Sprintf(`{"hook_event_name": %q, "session_id": "one", "source": "startup", "cwd": %q}`, event, p.dir)
	return p.shell(settings.Hooks[event][0].Hooks[0].Command, payload)
}

func TestAnOutsideProgramServesHooks(t *testing.T) {
	const essay = ".flowgate/flows/essay.yaml"
	p := newProject(t, fromPage(t, "main.go"))
	write(t, filepath.Join(p.dir, essay), fromPage(t, essay))
	write(t, filepath.Join(p.dir, ".flowgate/config.yaml"), "commands: { spell: grep -q right essay.md }\n")
	p.shell("flowgate validate && flowgate start essay", "")
	p.hook("SessionStart")
	// The second refusal shows that the program also serves as the worker that runs commands.
	for _, c := range [][2]string{{"Too short.", "words("}, {"This one is spelled rite.", "spell"}} {
		write(t, filepath.Join(p.dir, "essay.md"), c[0])
		if reply := p.hook("Stop"); !strings.Contains(reply, `"block"`) || !strings.Contains(reply, c[1]) {
			t.Fatalf("the stop after %q got %s", c[0], reply)
		}
	}
	write(t, filepath.Join(p.dir, "essay.md"), "This one is spelled just right.")
	if reply := p.hook("Stop"); strings.Contains(reply, `"block"`) {
		t.Fatalf("the last stop got %s", reply)
	}
	if stamp := read(t, filepath.Join(p.dir, "STAMP")); stamp != "6 words\n" {
		t.Errorf("the action wrote %q", stamp)
	}
}

func TestAnOutsideNameWinsOverOurs(t *testing.T) {
	// The first of these is in every release, and the second was added later.
	rename := strings.NewReplacer(`"words"`, `"exists"`, `"stamp"`, `"note"`)
	p := newProject(t, rename.Replace(fromPage(t, "main.go")))
	write(t, filepath.Join(p.dir, "essay.md"), "Two words.")
	write(t, filepath.Join(p.dir, ".flowgate/flows/count.yaml"), `{ initial: a, states: { a: { enter: [note: '{{ exists("essay.md") + 1 }}'] } } }`)
	p.shell("flowgate start count", "")
	if stamp := read(t, filepath.Join(p.dir, "STAMP")); stamp != "3\n" {
		t.Errorf("the action wrote %q", stamp)
	}
}
