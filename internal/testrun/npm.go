package testrun

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/flowgate/flowgate/internal/shell"
)

// manifest is what matters here of a package.json.
type manifest struct {
	Version         json.RawMessage
	Scripts         map[string]string
	DevDependencies map[string]string
	Workspaces      json.RawMessage
	// before has the lines that a Deno task depends on.
	before map[string][]string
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

// readScripts gives the scripts that a program runs by name, and their file.
func readScripts(program, dir string) (m manifest, file string, ok bool) {
	switch program {
	case "deno":
		return readDenoTasks(dir), "deno.json", true
	case "composer":
		return readComposerScripts(dir), "composer.json", true
	}
	m, ok = readManifest(dir)
	return m, "package.json", ok
}

func readDenoTasks(dir string) manifest {
	var config struct{ Tasks map[string]json.RawMessage }
	if data, err := hujson.Standardize([]byte(cmp.Or(contents(dir, "deno.json"), contents(dir, "deno.jsonc")))); err == nil {
		_ = json.Unmarshal(data, &config) // Deno explains a malformed file better.
	}
	m := manifest{Scripts: map[string]string{}, before: map[string][]string{}}
	for name, value := range config.Tasks {
		var task struct {
			Command      string
			Dependencies []string
		}
		if json.Unmarshal(value, &task.Command) == nil || json.Unmarshal(value, &task) == nil {
			m.Scripts[name] = task.Command
			for _, dependency := range task.Dependencies {
				m.before[name] = append(m.before[name], "deno task "+shell.Quote(dependency))
			}
		}
	}
	return m
}

// readComposerScripts leaves out lists, since every step of one would get the options.
func readComposerScripts(dir string) manifest {
	var config struct{ Scripts map[string]json.RawMessage }
	_ = json.Unmarshal([]byte(contents(dir, "composer.json")), &config)
	m := manifest{Scripts: map[string]string{}}
	for name, value := range config.Scripts {
		var script string
		if json.Unmarshal(value, &script) == nil {
			m.Scripts[name] = strings.Replace(script, "@php ", "php ", 1)
		}
	}
	return m
}

// packageScript looks through `npm test` and its kin for the runners in the
// script, and reports whether the call is of a script.
func (p *plan) packageScript(c call) bool {
	name, args, ok := scriptCall(c)
	m, file, readable := readScripts(c.program(), c.dir)
	script, key := m.script(name), filepath.Join(c.dir, file, name)
	if !ok || !readable || slices.Contains(p.scripts, key) {
		return false
	}
	if script == "" {
		if name == "test" && file == "package.json" {
			p.unavailable = fmt.Sprintf("%s has no test script.", p.projectPath(c.dir, file))
		}
		return false
	}
	p.scripts = append(p.scripts, key)
	inner := p.rewrite(script+args, c.dir, c.hidden)
	p.scripts = p.scripts[:len(p.scripts)-1]

	end := len(c.words) - 1
	switch {
	case len(inner.edits) == 0:
	case !slices.ContainsFunc(inner.edits, func(e edit) bool { return e.from < len(inner.text) }):
		if (c.program() == "npm" || c.program() == "composer") && !c.has("--") {
			c.insert(end, "--")
		}
		c.line.put(c.nodes[end].End(), c.nodes[end].End(), inner.String()[len(inner.text):])
	default:
		// A package manager passes options only to the end of a script.
		steps := "PATH=" + shell.Quote(strings.Join(append(binFolders(c.dir), filepath.Join(c.dir, "vendor", "bin")), ":")) + `:"$PATH" npm_lifecycle_event=` + shell.Quote(name) + "; export npm_lifecycle_event; :"
		parts := append(slices.Clone(m.before[name]), inner.String())
		if file == "package.json" {
			parts = []string{m.script("pre" + name), inner.String(), m.script("post" + name)}
		}
		for _, step := range parts {
			if step != "" {
				steps += " && (" + step + "\n)"
			}
		}
		c.line.put(c.nodes[0].Pos(), c.nodes[end].End(), "sh -c "+shell.Quote(steps))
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
		case !explicit && (manager != "deno" && (word == "run" || word == "run-script") || manager == "deno" && word == "task"):
			explicit = true
		default:
			name = word
		}
	}
	if !explicit && (name == "t" || name == "tst") {
		name = "test"
	}
	// `bun test` is Bun's own runner, and npm's other words are its commands.
	return name, args, name != "" && (explicit || manager == "yarn" || manager == "pnpm" || manager == "composer" || manager == "bun" && strings.HasPrefix(name, "test:") || manager == "npm" && name == "test")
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

// majorVersion gives that of an installed package, or 0.
func majorVersion(dir, name string) (major int) {
	for _, folder := range binFolders(dir) {
		if m, ok := readManifest(filepath.Join(folder, "..", name)); ok {
			_, _ = fmt.Sscanf(strings.Trim(string(m.Version), `"`), "%d", &major)
			break
		}
	}
	return major
}

func installed(dir, tool string) bool {
	return onPath(tool) || slices.ContainsFunc(binFolders(dir), func(folder string) bool { return isFile(filepath.Join(folder, tool)) })
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
