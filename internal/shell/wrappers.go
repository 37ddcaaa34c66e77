package shell

import (
	"slices"
	"strings"
)

// call records a command, the commands that it runs in turn, and its writes.
func (s *scope) call(words []word, input string) {
	// A call is kept, and matched against every policy.
	const stepsPerCall, stepsPerWord = 16, 4
	if len(words) == 0 || !s.spend(stepsPerCall+stepsPerWord*len(words), 0) {
		return
	}
	at := len(s.Calls)
	call := Call{Words: texts(words), Input: input, Env: s.env, args: words[1:], dir: s.dir, inputFile: s.inputFile, launcher: s.launcher}
	if len(s.switches) > 0 {
		call.Branch, call.Switched = s.branchIn(call.workplace().dir.text)
	}
	s.Calls = append(s.Calls, call)
	plumbing := s.follow(call.Program(), words[1:], input)
	s.launch(at, words[1:], input)
	s.Calls[at].Plumbing = plumbing || s.functions[words[0].text]
}

// follow reads a command's effects, and reports whether it is only plumbing.
func (s *scope) follow(program string, words []word, input string) bool {
	switch program {
	case "true", "false", ":", "set", "exit", "return", "wait", "break", "continue", "shift":
		return true
	case "read", "unset":
		for _, name := range words {
			delete(s.vars, name.text)
		}
		return true
	case "cd", "pushd", "popd":
		s.changeDir(program, grammar{}.read(words).operands)
		return true
	case "eval":
		s.innerScript(spaced(words).text)
		return true
	case "trap":
		if len(words) > 1 && !strings.HasPrefix(words[0].text, "-") {
			s.subshell().innerScript(words[0].text)
		}
		return true
	case "sh", "bash", "zsh", "dash", "ksh", "ash":
		return s.subshell().shell(words, input)
	case "powershell", "PowerShell", "pwsh":
		return s.subshell().startPowerShell(program, words, input)
	case "cmd":
		return s.subshell().startCmd(words)
	case "find":
		s.find(words)
		return false
	case "sudo", "doas":
		s.wrapped(program, "-u --user -g --group -h --host -p --prompt -C -D --chdir -R -T -U", words, input)
		return false
	case "env":
		return s.wrapped(program, "-u --unset -C --chdir -S --split-string", words, input)
	case "command", "builtin", "nohup", "setsid", "busybox":
		return s.wrapped(program, "", words, input)
	case "wsl":
		return s.wrapped(program, "-d --distribution -u --user", words, input)
	case "exec":
		return s.wrapped(program, "-a", words, input)
	case "time":
		return s.wrapped(program, "-f --format -o --output", words, input)
	case "nice", "ionice":
		return s.wrapped(program, "-n --adjustment -c --class", words, input)
	case "stdbuf":
		return s.wrapped(program, "-i -o -e", words, input)
	case "timeout", "gtimeout":
		return s.wrapped("timeout", "-k --kill-after -s --signal", words, input)
	case "xargs":
		return s.wrapped(program, "-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -s", words, "")
	}
	s.writesOf(program, words, input)
	s.readsOf(program, words)
	return false
}

func (s *scope) changeDir(program string, operands []word) {
	switch {
	case program == "popd" || len(operands) > 0 && operands[0].text == "-":
		s.dir.unknown = true
		if last := len(s.earlier) - 1; last >= 0 {
			s.dir, s.earlier = s.earlier[last], s.earlier[:last]
		}
	case len(operands) == 0:
		s.dir = word{text: "~"}
	default:
		s.earlier = append(s.earlier, s.dir)
		s.dir = s.resolve(operands[0])
	}
}

// in returns the scope of a command that works in another folder.
func (s *scope) in(dirs []word) *scope {
	if len(dirs) > 0 {
		s = s.subshell()
	}
	for _, dir := range dirs {
		s.dir = s.resolve(dir)
	}
	return s
}

// wrapped follows the command that a wrapper runs, and reports whether there is one.
func (s *scope) wrapped(program, valued string, words []word, input string) bool {
	args := grammar{valued: valued, leading: true}.read(words)
	command := args.operands
	switch program {
	case "command":
		if args.has("-v -V") {
			return true
		}
	case "timeout":
		command = command[min(1, len(command)):]
	case "xargs":
		marks := texts(args.values("-I -J"))
		if len(s.piped) > 0 && len(command) > 0 && !args.has("-a --arg-file") {
			s.callOnEach(s.piped, command, marks)
			return true
		}
		command = append(vary(command, append(marks, "{}"), anyName), word{text: "$@", unknown: true})
	case "sudo":
		s = s.in(args.values("-D --chdir"))
	case "env":
		s = s.in(args.values("-C --chdir"))
		if lines := args.values("-S --split-string"); len(lines) > 0 {
			s.subshell().innerScript(spaced(append(lines, command...)).text)
			return true
		}
	}
	defer func(outer map[string]string) { s.env = outer }(s.env)
	command = s.withAssignments(command)
	s.call(command, input)
	return len(command) > 0
}

// withAssignments takes the NAME=value words before a command into the environment.
func (s *scope) withAssignments(command []word) []word {
	for ; len(command) > 0 && (isAssignment(command[0].text) || command[0].text == "-"); command = command[1:] {
		if name, value, ok := strings.Cut(command[0].text, "="); ok {
			s.setEnv(name, value)
		}
	}
	return command
}

// vary makes unknown the words in which xargs or find will put a name.
func vary(words []word, marks []string, name string) []word {
	words = slices.Clone(words)
	for i := range words {
		for _, mark := range marks {
			if mark != "" && strings.Contains(words[i].text, mark) {
				words[i] = word{text: strings.ReplaceAll(words[i].text, mark, name), unknown: true}
			}
		}
	}
	return words
}

// shell follows the script given to a shell, and reports whether it could.
func (s *scope) shell(words []word, input string) bool {
	args := grammar{valued: "-o -O --rcfile --init-file", leading: true}.read(words)
	switch {
	case args.has("-c") && len(args.operands) > 0:
		s.innerScript(args.operands[0].text)
	case input != "" && (len(args.operands) == 0 || args.has("-s") || args.operands[0].text == "-"):
		s.innerScript(input)
	default:
		return false
	}
	return true
}
