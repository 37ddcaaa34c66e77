package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/internal/sessionlog"
)

// project is the scratch repository that stands for a session's folder.
type project struct {
	binary  string
	scratch string
	root    string
	// recorded is the session's first folder, as the log names it.
	recorded string
	// withText is false if edits only add a line.
	withText bool
}

// create commits the config and the rules that init would write, and each file that existed before its first edit.
func (p *project) create(flow string, events []sessionlog.Event) error {
	files := map[string]string{
		".flowgate/config.yaml": fmt.Sprintf("version: 1\ndefault: %q\ncommands:\n  test: printf x >> ../suite-runs\n", flow),
		".flowgate/rules.yaml":  "version: 1\ninclude: [guardrails]\n",
		".flowgate/.gitignore":  "state/\n",
	}
	met := map[string]bool{}
	for _, event := range events {
		for _, e := range p.edits(event) {
			if !met[e.path] && e.existed {
				files[e.path] = cmp.Or(event.Original, e.old, "earlier text\n")
			}
			met[e.path] = true
		}
	}
	for name, content := range files {
		if err := p.write(name, content); err != nil {
			return err
		}
	}
	for _, line := range [][]string{
		{"git", "init", "-q", "-b", "main"},
		{"git", "add", "-A"},
		{"git", "-c", "user.name=Person", "-c", "user.email=person@example.com", "commit", "-qm", "Begin"},
		// A hook would let everything pass under a flow that does not load.
		{p.binary, "validate", flow},
	} {
		if _, err := p.run(nil, line...); err != nil {
			return err
		}
	}
	return nil
}

func (p *project) write(name, content string) error {
	path := filepath.Join(p.root, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}

func (p *project) run(stdin []byte, line ...string) ([]byte, error) {
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Dir, cmd.Stdin = p.root, bytes.NewReader(stdin)
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Join(p.scratch, "home"), "GIT_CONFIG_NOSYSTEM=1", "CLAUDE_PROJECT_DIR=" + p.root,
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", strings.Join(line, " "), err, out, &stderr)
	}
	return out, nil
}

// input is a call's input with the recorded folder replaced, in any text.
func (p *project) input(event sessionlog.Event) json.RawMessage {
	inJSON := func(path string) []byte {
		quoted, _ := json.Marshal(path) // Text always encodes.
		return quoted[1 : len(quoted)-1]
	}
	return bytes.ReplaceAll(event.Input, inJSON(p.recorded), inJSON(p.root))
}

// dir is the event's folder. Every folder outside the project becomes the home.
func (p *project) dir(event sessionlog.Event) string {
	if relative, err := filepath.Rel(p.recorded, event.Dir); err == nil && filepath.IsLocal(relative) {
		return filepath.Join(p.root, relative)
	}
	return filepath.Join(p.scratch, "home")
}

// suiteRuns counts the marks that the test command has left.
func (p *project) suiteRuns() (int, error) {
	marks, err := os.ReadFile(filepath.Join(p.scratch, "suite-runs"))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	return len(marks), err
}
