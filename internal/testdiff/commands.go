package testdiff

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/testcases"
)

// changedCommands gives the agent's files in which something that the test commands run has changed.
func changedCommands(in Input) []string {
	own := setOf(in.Files)
	now := reach(in.Commands, in.After, in.TestFiles)
	// What others changed along the way is taken as it is now.
	was := reach(in.Commands, func(file string) Text {
		if own[file] {
			return in.Before(file)
		}
		return in.After(file)
	}, in.TestFiles)
	return keep(in.Files, func(file string) bool {
		return !slices.Equal(was[file], now[file]) && (in.Before(file) != in.After(file) || !in.After(file).Known)
	})
}

// mayBeScript reports whether a test command could be reading a file of this name.
func mayBeScript(file string) bool {
	base := strings.ToLower(path.Base(file))
	return slices.Contains([]string{"", ".sh", ".bash", ".mk", ".just", ".justfile"}, path.Ext(base)) ||
		slices.Contains([]string{"manage.py", "noxfile.py", "runtests.py", "run_tests.py"}, base) || inScriptFolder(file)
}

func inScriptFolder(file string) bool {
	return inFolder(file, "scripts", "script", "tools", "hack", "ci", ".ci")
}

// walker follows commands through the files that define them.
type walker struct {
	read      func(string) Text
	testFiles []string
	// reached holds, by file, the pieces that the commands use.
	reached map[string][]string
	seen    map[[3]string]bool
}

func reach(commands []world.Command, read func(string) Text, testFiles []string) map[string][]string {
	w := walker{read: read, testFiles: testFiles, reached: map[string][]string{}, seen: map[[3]string]bool{}}
	for _, command := range commands {
		w.line(path.Clean(command.Dir), command.Run, false)
	}
	return w.reached
}

// first reports whether something is met for the first time, and so ends cycles.
func (w walker) first(file, kind, name string) bool {
	seen := w.seen[[3]string{file, kind, name}]
	w.seen[[3]string{file, kind, name}] = true
	return !seen
}

// open gives the text of a file of the project.
func (w walker) open(file string) (string, bool) {
	if file == "." || file == ".." || hasPrefix(file, "/", "../", "~") || strings.ContainsAny(file, "$*\x00") || inFolder(file, "node_modules", ".venv") {
		return "", false
	}
	text := w.read(file)
	if text.Exists && !text.Known && w.first(file, "unknown", "") {
		w.reached[file] = append(w.reached[file], "")
	}
	return text.Content, text.Known
}

// line follows a shell line. In a script, it may also be the product that is run.
func (w walker) line(dir, line string, inScript bool) {
	for _, call := range shell.Parse(line, nil).Calls {
		if len(call.Words) == 0 {
			continue
		}
		program, words := call.Program(), call.Words[1:]
		operands := keep(words, func(word string) bool { return !strings.HasPrefix(word, "-") && !strings.Contains(word, "=") })
		// The parser knows where each cd leads, and tells by the paths of operands.
		here := call
		here.Words = []string{"ls", "."}
		dir := resolve(dir, here.Paths()[0])
		script := func(name string) {
			if file := resolve(dir, name); !inScript || servesTests(file) {
				w.script(dir, file)
			}
		}
		switch program {
		case "make", "gmake", "just":
			w.make(dir, program, words)
		case "npm", "pnpm", "yarn", "bun", "npm-run-all", "run-s", "run-p", "concurrently", "turbo":
			w.packageScripts(dir, words, operands)
		case "sh", "bash", "zsh", "dash", "source", ".", "python", "python3", "node", "tsx", "ruby":
			if len(operands) > 0 && !slices.Contains(words, "-c") && !slices.Contains(words, "-m") {
				script(operands[0])
			}
		default:
			if strings.Contains(call.Words[0], "/") && program != "gradlew" && program != "mvnw" {
				script(call.Words[0])
			}
		}
		for _, name := range optionValues(words, "-c", "--config", "--require", "--import", "--setupFiles", "--options") {
			if path.Ext(name) != "" && !strings.Contains(name, " ") {
				script(name)
			}
		}
	}
}

// resolve takes a folder that only a run could tell, such as "$(dirname $0)/..", for the one it starts from.
func resolve(dir, name string) string {
	if strings.HasPrefix(name, "$") {
		_, name, _ = strings.Cut(name, "/")
	}
	if path.IsAbs(name) {
		return name
	}
	return path.Join(dir, name)
}

func servesTests(file string) bool {
	name := strings.ToLower(file)
	return inScriptFolder(file) || strings.Contains(name, "test") || strings.Contains(name, "check") || hasPrefix(path.Base(name), "ci", "run", "env", "common")
}

func optionValues(words []string, options ...string) []string {
	var values []string
	for at, word := range words {
		name, value, joined := strings.Cut(word, "=")
		switch {
		case !slices.Contains(options, name):
		case joined:
			values = append(values, value)
		case at+1 < len(words):
			values = append(values, words[at+1])
		}
	}
	return values
}

func (w walker) script(dir, file string) {
	// Tests and their helpers are compared piece by piece.
	if roleOf(file, w.testFiles) == testCode && collected(file) || !w.first(file, "script", "") {
		return
	}
	content, ok := w.open(file)
	switch first, _, _ := strings.Cut(content, "\n"); {
	case !ok:
	case testcases.Language(file) != "":
		w.reached[file] = append(testcases.Words(file, content), "")
	default:
		w.reached[file] = scriptLines(content)
		if extension := path.Ext(file); extension == ".sh" || extension == ".bash" || extension == "" && (!strings.HasPrefix(first, "#!") || strings.Contains(first, "sh")) {
			// A script names others from the folder that it is run in, or from its own.
			w.line(dir, content, true)
			w.line(path.Dir(file), content, true)
		}
	}
}

// scriptLines leaves out comments, blank lines and indentation, but not the line that names the shell.
func scriptLines(content string) []string {
	lines := []string{""}
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line != "" && (line[0] != '#' || strings.HasPrefix(line, "#!")) {
			lines = append(lines, line)
		}
	}
	return lines
}

// packageScripts follows the scripts that the operands name, and those that run before and after them.
func (w walker) packageScripts(dir string, words, operands []string) {
	for _, folder := range optionValues(words, "--prefix", "-C", "--dir", "--cwd", "-w", "--workspace") {
		if _, ok := w.open(path.Join(dir, folder, "package.json")); ok {
			dir = path.Join(dir, folder)
		}
	}
	file := path.Join(dir, "package.json")
	content, _ := w.open(file)
	scripts := scriptsIn(content)
	for _, operand := range operands {
		if operand = strings.TrimPrefix(operand, "npm:"); operand == "t" {
			operand = "test"
		}
		pattern := operand
		if strings.HasPrefix(operand, "/^") {
			// pnpm takes a regular expression, which in practice names a prefix.
			pattern = strings.TrimRight(operand[2:], ".*$/") + "*"
		}
		for _, name := range slices.Sorted(maps.Keys(scripts)) {
			named, _ := path.Match(pattern, name)
			if (named || name == "pre"+operand || name == "post"+operand) && w.first(file, "script", name) {
				w.reached[file] = append(w.reached[file], name, scripts[name])
				w.line(dir, scripts[name], false)
			}
		}
	}
}

func scriptsIn(content string) map[string]string {
	var manifest struct{ Scripts map[string]string }
	if json.Unmarshal([]byte(content), &manifest) != nil {
		return nil
	}
	return manifest.Scripts
}
