package shell

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Dialect is the language of a shell line.
type Dialect string

// The dialects. A command of PowerShell or cmd is read as its POSIX twin, so
// that one policy covers all three: Remove-Item -Recurse is a call of rm -r.
const (
	POSIX      Dialect = ""
	PowerShell Dialect = "powershell"
	Cmd        Dialect = "cmd"
)

// Parse is the package's Parse for a line of the dialect.
func (d Dialect) Parse(line string, stat func(path string) File) Line {
	s := newScope(stat)
	switch d {
	case PowerShell:
		s.powerShell(line)
	case Cmd:
		s.cmd(line)
	default:
		s.script(line)
	}
	if s.Unread != nil {
		return Line{Unread: s.Unread}
	}
	return s.Line
}

// AsPOSIX gives a POSIX line that is read as the line of the dialect is.
func (d Dialect) AsPOSIX(line string) string {
	switch d {
	case PowerShell:
		return "pwsh -Command " + Quote(line)
	case Cmd:
		return "cmd /c " + Quote(line)
	}
	return line
}

// ExpandHome puts the home folder in place of a path's leading "~".
func ExpandHome(name string, getenv func(string) string) string {
	if name != "~" && !strings.HasPrefix(name, "~/") {
		return name
	}
	home := getenv("HOME")
	if home == "" {
		home = filepath.ToSlash(getenv("USERPROFILE"))
	}
	return cmp.Or(home+name[1:], "/")
}

// slashed also drops the name of PowerShell's provider, with which it prints some paths.
func slashed(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if provider, rest, found := strings.Cut(name, "::"); found && strings.EqualFold(path.Base(provider), "FileSystem") {
		return rest
	}
	return name
}

func hasDrive(name string) bool {
	return len(name) > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\')
}

// clean is path.Clean for a path that may begin with a drive, which ".." does not leave.
func clean(name string) string {
	if hasDrive(name) {
		return name[:2] + path.Clean(slashed(name[2:]))
	}
	name = filepath.ToSlash(name)
	if share := len(filepath.VolumeName(name)); share > 0 && share < len(name) {
		return name[:share] + path.Clean(name[share:])
	}
	return path.Clean(name)
}

// windowsVariable gives a variable of the environment. The temporary folder is
// called /tmp, as for mktemp.
func (s *scope) windowsVariable(name string) word {
	name = strings.ToUpper(name)
	if value, ok := s.env[name]; ok {
		return word{text: value, unknown: strings.Contains(value, "$")}
	}
	switch name {
	case "USERPROFILE", "HOME":
		return word{text: "~"}
	case "TEMP", "TMP":
		return word{text: "/tmp"}
	}
	return word{text: "$" + name, unknown: true}
}

// windowsName spells a program as policies do. Windows minds neither its case nor its ending.
func windowsName(program string) string {
	program = strings.ToLower(slashed(program))
	if ending := path.Ext(program); among(ending, ".exe .cmd .bat .com") {
		return strings.TrimSuffix(program, ending)
	}
	return program
}

// windowsProgram reads a call that PowerShell or cmd makes of another program.
func (s *scope) windowsProgram(words []word, input string) {
	defer func(outer map[string]string) { s.env = outer }(s.env)
	if words = slices.Clone(s.withAssignments(words)); len(words) == 0 {
		return
	}
	if !words[0].unknown {
		words[0].text = windowsName(words[0].text)
	}
	program := path.Base(words[0].text)
	if among(program, "xcopy robocopy findstr") {
		s.cmdCommand(program, words, input)
		return
	}
	for i := 1; i < len(words) && !among(program, "cmd powershell pwsh"); i++ {
		// A backslash parts folders, unless it is in a message or a script.
		if !among(words[i-1].text, "-m -am --message -b --body -t --title -c -lc -e") && !strings.Contains(words[i].text, "\n") {
			words[i].text = slashed(words[i].text)
		}
	}
	s.callAs(&spelling{}, words, input)
}

// spelling is how a line of PowerShell or cmd wrote a call. It is empty for a
// call of another program, whose words are its own.
type spelling struct {
	// name is the command's own, in lower case, whichever alias was used.
	name string
	// words are as they were written.
	words []string
	// options are in lower case, and in full where the command is known.
	options, operands []string
}

// callAs records the twin of a command.
func (s *scope) callAs(written *spelling, twin []word, input string) {
	at := len(s.Calls)
	if s.call(twin, input); at < len(s.Calls) {
		s.Calls[at].spelling = written
	}
}

// plumbing records a command that does nothing by itself.
func (s *scope) plumbing(written *spelling) {
	at := len(s.Calls)
	if s.callAs(written, literals(written.name), ""); at < len(s.Calls) {
		s.Calls[at].Plumbing = true
	}
}

// isNamedBy matches a policy entry in the dialect's own words, such as "Remove-Item -Recurse".
func (w *spelling) isNamedBy(entry string) bool {
	fields := strings.Fields(strings.ToLower(entry))
	if len(fields) == 0 || w.name == "" || fields[0] != w.name && cmdletName(fields[0]) != w.name {
		return false
	}
	operands := w.operands
	for _, field := range fields[1:] {
		switch {
		case slices.ContainsFunc(w.options, func(option string) bool { return len(field) > 1 && strings.HasPrefix(option, field) }):
		case len(operands) > 0 && strings.EqualFold(clean(slashed(operands[0])), clean(slashed(field))):
			operands = operands[1:]
		default:
			return false
		}
	}
	return true
}

func literals(texts ...string) []word {
	words := make([]word, len(texts))
	for i, text := range texts {
		words[i].text = text
	}
	return words
}

// twin makes the words of a POSIX command from its first ones, with spaces between, and its paths.
func twin(command string, paths ...word) []word {
	words := literals(strings.Fields(command)...)
	if slices.ContainsFunc(paths, func(name word) bool { return strings.HasPrefix(name.text, "-") }) {
		words = append(words, word{text: "--"})
	}
	return append(words, withSlashes(paths)...)
}

func withSlashes(paths []word) []word {
	paths = slices.Clone(paths)
	for i := range paths {
		paths[i].text = slashed(paths[i].text)
	}
	return paths
}

// joined is the path of a name in a folder. It keeps a leading "//", which names a server.
func joined(folder, name word) word {
	return word{text: strings.TrimSuffix(slashed(folder.text), "/") + "/" + strings.TrimPrefix(slashed(name.text), "/"), unknown: folder.unknown || name.unknown}
}

// renamed is the path that a file has under a new name in the same folder.
func renamed(old, name word) word {
	if strings.Contains(slashed(name.text), "/") && isRooted(slashed(name.text)) {
		return name
	}
	return joined(old.with(path.Dir(clean(slashed(old.text)))), name)
}

// anywhereIn stands for the files of a name at any depth of a folder, as for find.
func anywhereIn(folder, name word) word {
	found := word{text: path.Join(slashed(folder.text), anyName), unknown: true}
	if name.text == "*" || name.text == "*.*" {
		return found
	}
	return joined(found, name)
}
