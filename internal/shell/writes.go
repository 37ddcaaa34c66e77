package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// writesOf records the files that a well-known program would change.
func (s *scope) writesOf(program string, words []word, input string) {
	args := grammarOf(program).read(words)
	switch program {
	case "tee":
		s.write(args.operands...)
		for _, name := range args.operands {
			s.put(name, input, !args.has("-a --append"))
		}
	case "flowgate", "flowgate-view":
		s.in(args.values("-C")).write(args.values("-out")...)
	case "gh":
		if operands := texts(args.operands); len(operands) > 1 && operands[0] == "pr" && operands[1] == "checkout" {
			s.switchTo(unknownText)
		}
	case "rm", "unlink", "touch", "truncate":
		s.write(args.operands...)
	case "mkdir":
		for _, dir := range args.operands {
			s.made[s.resolve(dir).text] = true
		}
	case "sed", "gsed", "perl", "ruby":
		s.editInPlace(args)
	case "cp", "ln":
		s.copy(args)
	case "install":
		if !args.has("-d --directory") {
			s.copy(args)
		}
	case "mv":
		s.write(s.copy(args)...)
	case "dd":
		for _, operand := range args.operands {
			if name, ok := strings.CutPrefix(operand.text, "of="); ok {
				s.write(word{text: name, unknown: operand.unknown})
			}
		}
	case "patch":
		s.in(args.values("-d --directory")).patch(args, input)
	case "apply_patch", "applypatch":
		s.writePatched(spaced(words).text+"\n"+input, args)
	case "git":
		if len(args.operands) > 0 {
			s.in(args.values("-C")).git(args.operands[0].text, args.operands[1:], input)
		}
	}
}

func (s *scope) editInPlace(args arguments) {
	if !args.has("-i --in-place") {
		return
	}
	// BSD's sed wants a suffix after -i, which is nearly always ''.
	files := slices.DeleteFunc(args.operands, func(w word) bool { return w.text == "" })
	if !args.has("-e --expression -f --file") && len(files) > 0 {
		files = files[1:]
	}
	s.write(files...)
}

// copy records where cp and its like put their sources, and returns those.
func (s *scope) copy(args arguments) []word {
	sources, targets := args.operands, args.values("-t --target-directory")
	intoFolder := len(targets) > 0
	if !intoFolder {
		if len(sources) < 2 {
			return nil
		}
		sources, targets = sources[:len(sources)-1], sources[len(sources)-1:]
		intoFolder = !args.has("-T --no-target-directory") && (len(sources) > 1 || s.isFolder(targets[0]))
	}
	target := targets[0]
	if !intoFolder {
		s.write(target)
		return sources
	}
	for _, source := range sources {
		name := path.Base(source.text)
		if source.unknown && strings.Contains(name, "$") {
			name = ""
		}
		s.write(word{text: path.Join(target.text, name), unknown: target.unknown})
	}
	return sources
}

func (s *scope) isFolder(name word) bool {
	return strings.HasSuffix(name.text, "/") || among(path.Base(name.text), ". .. ~") || s.made[s.resolve(name).text] || s.look(name).IsDir
}

func (s *scope) patch(args arguments, input string) {
	switch output := args.values("-o --output"); {
	case args.has("--dry-run"):
	case len(output) > 0:
		s.write(output...)
	case len(args.operands) > 0:
		s.write(args.operands[0])
	default:
		s.writePatched(input, args)
	}
}

func (s *scope) writePatched(patch string, args arguments) {
	strip := gitPrefix
	for _, value := range args.values("-p --strip") {
		if n, err := strconv.Atoi(value.text); err == nil && n >= 0 {
			strip = n
		}
	}
	for _, name := range patchPaths(patch, strip) {
		s.write(word{text: name})
	}
}

func (s *scope) git(command string, words []word, input string) {
	args := grammarOf("git " + command).read(words)
	switch command {
	case "mv":
		if !args.has("-n --dry-run") {
			s.write(s.copy(args)...)
		}
	case "rm":
		if !args.has("--cached -n --dry-run") {
			s.write(args.operands...)
		}
	case "restore":
		if !args.has("-S --staged") || args.has("-W --worktree") {
			s.write(args.operands...)
		}
	case "switch":
		s.checkout(command, args)
	case "branch":
		if args.has("-m -M --move") && len(args.operands) == 1 {
			s.switchTo(args.operands[0].text)
		}
	case "checkout":
		s.checkout(command, args)
		if args.beforeDashes >= 0 {
			s.write(args.operands[args.beforeDashes:]...)
		} else if len(args.operands) > 1 {
			s.write(args.operands[1:]...)
		}
	case "apply":
		if args.has("--apply") || !args.has("--check --stat --numstat --summary --cached") {
			s.in(args.values("--directory")).writePatched(input, args)
		}
	}
}
