package testrun

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/shell"
)

// manifest is what matters here of a package.json.
type manifest struct {
	Scripts         map[string]string
	DevDependencies map[string]string
	Workspaces      json.RawMessage
}

// readManifest is not ok for a missing or malformed file, which the package
// manager explains better.
func readManifest(dir string) (m manifest, ok bool) {
	err := json.Unmarshal([]byte(contents(dir, "package.json")), &m)
	return m, err == nil
}

// script is "" also for the placeholder of `npm init`, which fails like a test.
func (m manifest) script(name string) string {
	if script := strings.TrimSpace(m.Scripts[name]); !strings.Contains(script, "Error: no test specified") {
		return script
	}
	return ""
}

// packageScript looks through `npm test` and its kin for the runners in the
// script, and reports whether the call is of a script.
func (p *plan) packageScript(c call) bool {
	name, args, ok := scriptCall(c)
	m, readable := readManifest(c.dir)
	script, key := m.script(name), filepath.Join(c.dir, name)
	if !ok || !readable || slices.Contains(p.scripts, key) {
		return false
	}
	if script == "" {
		if name == "test" {
			p.unavailable = fmt.Sprintf("%s has no test script.", p.projectPath(c.dir, "package.json"))
		}
		return false
	}
	p.scripts = append(p.scripts, key)
	inner := p.rewrite(script+args, c.dir, c.captured)
	p.scripts = p.scripts[:len(p.scripts)-1]

	end := len(c.words) - 1
	switch {
	case len(inner.edits) == 0:
	case !slices.ContainsFunc(inner.edits, func(e edit) bool { return e.from < len(inner.text) }):
		if c.program() == "npm" && !c.has("--") {
			c.insert(end, "--")
		}
		at := int(c.nodes[end].End().Offset())
		c.line.edits = append(c.line.edits, edit{at, at, inner.String()[len(inner.text):]})
	default:
		// A package manager passes options only to the end of a script.
		steps := "PATH=" + shell.Quote(strings.Join(binFolders(c.dir), ":")) + `:"$PATH" npm_lifecycle_event=` + shell.Quote(name) + "; export npm_lifecycle_event; :"
		for _, step := range []string{m.script("pre" + name), inner.String(), m.script("post" + name)} {
			if step != "" {
				steps += " && (" + step + "\n)"
			}
		}
		c.line.edits = append(c.line.edits, edit{int(c.nodes[0].Pos().Offset()), int(c.nodes[end].End().Offset()), "sh -c " + shell.Quote(steps)})
	}
	return true
}

// scriptCall gives the script that a call runs, and as shell text the arguments
// for it. It is not ok with an option that may choose other packages.
func scriptCall(c call) (name, args string, ok bool) {
	manager, explicit, passing := c.program(), false, false
	for i, word := range c.words[1:] {
		switch {
		case word == "--" && name != "" && !passing:
			passing = true
		case passing || name != "" && (manager != "npm" || !strings.HasPrefix(word, "-")):
			args += " " + c.line.source(c.nodes[i+1])
		case word == "--silent" || word == "-s" || word == "--if-present":
		case strings.HasPrefix(word, "-"):
			return "", "", false
		case !explicit && (word == "run" || word == "run-script"):
			explicit = true
		default:
			name = word
		}
	}
	if !explicit && (name == "t" || name == "tst") {
		name = "test"
	}
	// `bun test` is Bun's own runner, and npm's other words are its commands.
	return name, args, name != "" && (explicit || manager == "yarn" || manager == "pnpm" || manager == "npm" && name == "test")
}

func binFolders(dir string) []string {
	var folders []string
	for ; ; dir = filepath.Dir(dir) {
		folders = append(folders, filepath.Join(dir, "node_modules", ".bin"))
		if dir == filepath.Dir(dir) {
			return folders
		}
	}
}

func installed(dir, tool string) bool {
	return onPath(tool) || slices.ContainsFunc(binFolders(dir), func(folder string) bool { return isFile(filepath.Join(folder, tool)) })
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
