package shell

import (
	"slices"
	"strings"
)

// launcher is a program that finds a tool, or prepares for it, and then runs it.
type launcher struct {
	// verbs are the ways to ask for that, such as "run" or "tool run".
	verbs []string
	// valued are the options that take a value, and chdir those that name the tool's folder.
	valued, chdir string
	// script are the options whose value is a shell line, and asScript those
	// that make the command one.
	script, asScript string
	// fetches is set when the tool's name may carry a version.
	fetches bool
}

const (
	npmValued = "-p --package -c --call -w --workspace -C --prefix --registry --loglevel --cache"
	uvValued  = "--from -w --with --with-editable --with-requirements -p --python --directory --project --package --extra " +
		"--group --only-group --no-group --env-file --index --index-url --config-file --cache-dir --color"
)

func launcherOf(program string) launcher {
	always := []string{""}
	switch program {
	case "npx", "pnpx", "bunx":
		return launcher{verbs: always, valued: npmValued, script: "-c --call", fetches: true}
	case "npm":
		return launcher{verbs: []string{"exec", "x"}, valued: npmValued, script: "-c --call", fetches: true}
	case "pnpm", "yarn":
		return launcher{
			verbs: []string{"exec", "dlx"}, valued: "-C --dir --cwd -F --filter -p --package --registry",
			chdir: "-C --dir --cwd", asScript: "-c --shell-mode", fetches: true,
		}
	case "bun":
		return launcher{verbs: []string{"x"}, valued: "--cwd -p --package", chdir: "--cwd", fetches: true}
	case "uvx":
		return launcher{verbs: always, valued: uvValued, chdir: "--directory", fetches: true}
	case "uv":
		return launcher{verbs: []string{"run", "tool run"}, valued: uvValued, chdir: "--directory", fetches: true}
	case "pipx":
		return launcher{verbs: []string{"run"}, valued: "--spec --python --pip-args", fetches: true}
	case "poetry", "pipenv", "pdm", "hatch", "rye", "pixi", "conda", "mamba", "micromamba":
		return launcher{verbs: []string{"run"}, valued: "-C --directory -P -p --project --prefix -n --name -e --env --environment"}
	case "bundle", "composer", "rbenv", "pyenv", "asdf":
		return launcher{verbs: []string{"exec"}}
	case "go":
		return launcher{verbs: []string{"tool"}, valued: "-C", chdir: "-C"}
	case "corepack":
		return launcher{verbs: always, fetches: true}
	case "cross-env", "dotenv":
		return launcher{verbs: always, valued: "-e -f -v"}
	case "rtk":
		return launcher{verbs: []string{"proxy", "err", "summary", "test", ""}}
	}
	return launcher{}
}

// command finds the words after a verb, with the launcher's options on both sides of it.
func (l launcher) command(words []word) (arguments, bool) {
	g := grammar{valued: l.valued, leading: true}
verbs:
	for _, verb := range l.verbs {
		args := g.read(words)
		for part := range strings.FieldsSeq(verb) {
			if len(args.operands) == 0 || args.operands[0].text != part {
				continue verbs
			}
			before := args.options
			args = g.read(args.operands[1:])
			args.options = append(before, args.options...)
		}
		return args, true
	}
	return arguments{}, false
}

// launch follows the tool that a launcher runs.
func (s *scope) launch(at int, words []word, input string) {
	program := s.Calls[at].Program()
	l := launcherOf(program)
	args, launches := l.command(words)
	if isPython(program) {
		args.operands, launches = pythonModule(words)
	} else if program == "mise" {
		args.operands, launches = miseCommand(words)
	}
	if !launches {
		return
	}
	inner := s.subshell().in(args.values(l.chdir))
	inner.launcher = new(s.Calls[at])
	command := slices.Clone(args.operands)
	if !l.fetches {
		command = inner.withAssignments(command)
	}
	switch lines := args.values(l.script); {
	case len(lines) > 0:
		inner.innerScript(lines[0].text)
	case args.has(l.asScript):
		inner.innerScript(spaced(command).text)
	case len(command) > 0:
		if l.fetches {
			command[0].text = withoutVersion(command[0].text)
		}
		if program == "rtk" && command[0].text == "read" {
			command[0].text = "cat"
		}
		if len(command) > 1 && command[1].text == "--" && program == "npm" {
			command = slices.Delete(command, 1, 2)
		}
		inner.call(command, input)
	}
	// A tool that is named like plumbing must not pass for that.
	s.Calls[at].Launches = slices.ContainsFunc(s.Calls[at+1:], func(call Call) bool { return !call.Plumbing })
}

func isPython(program string) bool {
	return among(strings.TrimRight(program, "0123456789."), "python pypy py")
}

// pythonModule gives the module after -m, with its arguments.
func pythonModule(words []word) ([]word, bool) {
	for i := 0; i < len(words) && strings.HasPrefix(words[i].text, "-"); i++ {
		for _, o := range (grammar{valued: "-c -m -W -X"}).split(words[i]) {
			switch {
			case o.name == "-c":
				return nil, false
			case o.name == "-m" && o.hasValue:
				return append([]word{o.value}, words[i+1:]...), true
			case o.name == "-m":
				return words[i+1:], true
			case among(o.name, "-W -X") && !o.hasValue:
				i++
			}
		}
	}
	return nil, false
}

// miseCommand skips the tools that `mise exec` names before its "--".
func miseCommand(words []word) ([]word, bool) {
	dashes := slices.Index(texts(words), "--")
	return words[dashes+1:], dashes > 0 && among(words[0].text, "exec x")
}

// withoutVersion cuts tsc@5, @scope/tool@latest and ruff==0.4 down to the name.
func withoutVersion(name string) string {
	base := strings.LastIndex(name, "/") + 1
	if end := strings.IndexAny(name[base:], "@=<>"); end > 0 {
		return name[:base+end]
	}
	return name
}
