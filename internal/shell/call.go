package shell

import (
	"slices"
	"strings"
)

// Call is one command of a line.
type Call struct {
	// Words has the program first, and no quotes. What only a run could tell
	// stays in the form $X, and so equals no name.
	Words []string
	// Plumbing marks a call that does nothing by itself: cd, true, a function
	// of the line, or a wrapper such as env, timeout or bash -c, whose command
	// follows as a Call of its own. A list of denied commands applies to every
	// call; a list of allowed commands need not name the plumbing. sudo is not
	// plumbing, though its command too follows as a Call.
	Plumbing bool
	// Launches marks a launcher such as npx or uv run. Its tool follows as a
	// Call, and a list of allowed commands may name either.
	Launches bool
	// Input is the text that it reads from a here-document or a pipe, if known.
	Input string
	// Env has the variables that the line sets for it.
	Env map[string]string
	// Switched is set when an earlier call of the line changed the branch. Branch
	// is then the new one, or "" for a detached HEAD.
	Switched bool
	Branch   string

	// args are Words after the program, with what is known of each.
	args      []word
	dir       word
	inputFile string
	launcher  *Call
	// spelling is set for a call of PowerShell or cmd, whose Words are those of its POSIX twin.
	spelling *spelling
}

// Program returns the program's name without its folder or ".exe".
func (c Call) Program() string {
	if len(c.Words) == 0 {
		return ""
	}
	name := c.Words[0]
	return strings.TrimSuffix(name[strings.LastIndexAny(name, `/\`)+1:], ".exe")
}

// Operands returns the words after the program that are neither options nor
// their values: "approve" is the first of `flowgate -C app approve`.
func (c Call) Operands() []string { return texts(c.arguments().operands) }

// Options returns the names of the options, each short one by itself, and in
// the long spelling where policies know one.
func (c Call) Options() []string {
	var names []string
	for _, o := range c.arguments().options {
		names = append(names, o.name)
	}
	return names
}

// IsOn reports whether some switches, named with spaces between, are on. The last
// of them that is given decides, and is off if it has a value other than true.
func (c Call) IsOn(names string) (isOn bool) {
	for _, o := range c.arguments().options {
		if among(o.name, names) {
			isOn = !o.hasValue || o.value.text == "true"
		}
	}
	return isOn
}

// Paths returns the operands as paths in the form of Line.Writes. One in a
// folder that only a run could tell begins with "$PWD".
func (c Call) Paths() []string { return c.paths(c.Operands()) }

func (c Call) paths(names []string) []string {
	from := scope{findings: new(findings), dir: c.dir}
	if c.dir.unknown {
		from.dir.text = "$PWD"
	}
	var paths []string
	for _, name := range names {
		paths = append(paths, from.resolve(word{text: name}).text)
	}
	return paths
}

// workplace is the scope of the folder that the call works in, after git's -C.
func (c Call) workplace() *scope {
	s := &scope{findings: new(findings), dir: c.dir}
	if c.Program() == "git" {
		return s.in(grammarOf("git").read(c.args).values("-C"))
	}
	return s
}

// Within reports whether an entry names the call, or a launcher that runs it.
func (c Call) Within(entry string) bool {
	return c.Matches(entry) || c.launcher != nil && c.launcher.Within(entry)
}

// Matches reports whether the call is one that a policy entry names: the same
// program, the entry's operands first, and its options anywhere.
func (c Call) Matches(entry string) bool {
	if c.spelling != nil {
		if c.spelling.isNamedBy(entry) {
			return true
		}
		program, rest, _ := strings.Cut(entry, " ")
		entry = windowsName(program) + " " + slashed(rest)
	}
	if c.plainlyDiffers(entry) {
		return false
	}
	named := Call{Words: texts(newScope(nil).fields(plainCommand(entry)))}
	if len(named.Words) == 0 {
		named.Words = strings.Fields(entry)
	}
	if named.Program() == "" || named.Program() != c.Program() {
		return false
	}
	want, got := named.arguments(), c.arguments()
	if len(got.operands) < len(want.operands) || !slices.Equal(texts(want.operands), texts(got.operands[:len(want.operands)])) {
		return false
	}
	for _, wanted := range want.options {
		if !slices.ContainsFunc(got.options, func(o option) bool {
			return o.name == wanted.name && (!wanted.hasValue || o.value.text == wanted.value.text)
		}) {
			return false
		}
	}
	return true
}

func (c Call) arguments() arguments { return c.argumentsWith(grammar{}) }

func (c Call) argumentsWith(extra grammar) arguments {
	if len(c.Words) == 0 {
		return arguments{}
	}
	command := c.Program()
	var words []word
	for i, text := range c.Words[1:] {
		w := word{text: text}
		if i < len(c.args) {
			w.file = c.args[i].file
		}
		if isToolchain := command == "cargo" && i == 0 && strings.HasPrefix(text, "+"); !isToolchain {
			words = append(words, w)
		}
	}
	args := grammarOf(command).and(extra).read(words)
	if command == "git" && len(args.operands) > 0 {
		command += " " + args.operands[0].text
		rest := grammarOf(command).and(extra).read(args.operands[1:])
		args.options = append(args.options, rest.options...)
		args.operands = slices.Concat(args.operands[:1], rest.operands)
	}
	for i, o := range args.options {
		args.options[i].name = longName(command, o.name)
	}
	return args
}

// longName gives one name to the spellings of options that policies often deny.
func longName(command, name string) string {
	switch command + " " + name {
	case "rm -f", "git push -f", "git clean -f", "git checkout -f", "git add -f":
		return "--force"
	case "rm -r", "rm -R":
		return "--recursive"
	case "git commit -n":
		return "--no-verify"
	case "git push -d", "git branch -d", "git tag -d":
		return "--delete"
	}
	return name
}

// String gives the call's words as a shell would need them.
func (c Call) String() string {
	if c.spelling != nil && c.spelling.words != nil {
		return strings.Join(c.spelling.words, " ")
	}
	words := make([]string, len(c.Words))
	for i, word := range c.Words {
		words[i] = Quote(word)
	}
	return strings.Join(words, " ")
}

// plainlyDiffers spares most entries the parser: they are for another program,
// or their second word is a subcommand that the call lacks.
func (c Call) plainlyDiffers(entry string) bool {
	if strings.ContainsAny(entry, "'\"\\$={~") {
		return false
	}
	_, rest, _ := strings.Cut(strings.TrimSpace(entry), " ")
	second, _, _ := strings.Cut(rest, " ")
	isWord := second != "" && !strings.ContainsFunc(second, func(r rune) bool { return r < 'a' || r > 'z' })
	return !strings.Contains(entry, c.Program()) || isWord && !slices.Contains(c.Words, second)
}
