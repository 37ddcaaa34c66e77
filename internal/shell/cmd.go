package shell

import (
	"path"
	"slices"
	"strings"
)

// startCmd follows the line given to cmd /c, and reports whether there is one.
func (s *scope) startCmd(words []word) bool {
	// Git Bash needs the slash doubled.
	at := slices.IndexFunc(words, func(w word) bool { return among(strings.ToLower(w.text), "/c //c /k //k") })
	if at < 0 {
		return false
	}
	line := texts(words[at+1:])
	for i, text := range line {
		if len(line) > 1 && strings.Contains(text, " ") {
			line[i] = `"` + text + `"`
		} else if len(text) == len("//s") && strings.HasPrefix(text, "//") {
			line[i] = text[1:]
		}
	}
	s.cmd(strings.Join(line, " "))
	return true
}

// cmd reads a line of cmd.exe.
func (s *scope) cmd(line string) {
	if !s.spend(countSigns(line), len(line)) || s.isRereadTooOften(line) {
		return
	}
	var fields []string
	var piped string
	for _, field := range append(splitCmd(line), "&") {
		// A bracket in the text of an echo, or around the list of a for, ends no command.
		isText := len(fields) > 0 && (field == "(" && strings.EqualFold(fields[0], "echo") || among(field, "( )") && isOpenFor(fields))
		if isText || !among(field, "& | ( )") {
			fields = append(fields, field)
			continue
		}
		if piped = s.cmdStatement(fields, piped); field != "|" {
			piped = ""
		}
		fields = nil
	}
}

func isOpenFor(fields []string) bool {
	return strings.EqualFold(fields[0], "for") && len(fields) < maxRereads && !slices.Contains(fields, ")")
}

// splitCmd gives the words of a line, with their quotes, and its signs. A line
// end counts as &.
func splitCmd(line string) (fields []string) {
	t := tokenizer{rest: line}
	for t.rest != "" {
		switch {
		case t.take(" "), t.take("\t"), t.take("\r"), t.take("@"):
		case t.take("&&"), t.take("||"), t.take("\n"):
			fields = append(fields, "&")
		case t.redirection() > 0:
			fields = append(fields, t.next(t.redirection()))
		case t.at("&|()<"):
			fields = append(fields, t.next(1))
		default:
			const ends = " \t\r\n&|()<>"
			var field strings.Builder
			for t.rest != "" && !t.at(ends) {
				switch {
				case t.take(`"`):
					field.WriteString(`"` + t.until("\"\n") + `"`)
					t.take(`"`)
				case t.take("^"):
					field.WriteString(`"` + t.next(min(1, len(t.rest))) + `"`)
				default:
					field.WriteString(t.until(ends + `"^`))
				}
			}
			fields = append(fields, field.String())
		}
	}
	return fields
}

// cmdFields splits a command line as a Windows program would.
func cmdFields(line string) []string {
	fields := splitCmd(line)
	for i, field := range fields {
		fields[i] = strings.ReplaceAll(field, `"`, "")
	}
	return fields
}

// cmdWord takes the quotes from a field, and expands its variables.
func (s *scope) cmdWord(field string) word {
	pieces := strings.Split(strings.ReplaceAll(field, `"`, ""), "%")
	parts := literals(pieces...)
	for i := 1; i < len(pieces); i += 2 {
		switch {
		case i == len(pieces)-1 && pieces[i] == "":
			parts[i].text = "%"
		case strings.EqualFold(pieces[i], "cd"):
			parts[i].text = "."
		case i == len(pieces)-1, s.expanded >= maxExpanded: // As the %f of a for
			parts[i] = word{text: "$" + pieces[i], unknown: true}
		default:
			parts[i] = s.windowsVariable(pieces[i])
			s.expanded += len(parts[i].text)
		}
	}
	return runTogether(parts)
}

// cmdStatement reads a command with its redirections, and gives what it prints, if that is known.
func (s *scope) cmdStatement(fields []string, input string) (printed string) {
	var words, targets []word
	var signs []string
	for i := 0; i < len(fields); i++ {
		switch field := fields[i]; {
		case field != "<" && (&tokenizer{rest: field}).redirection() == 0:
			words = append(words, s.cmdWord(field))
		case strings.Contains(field, "&") || i+1 == len(fields):
		case field == "<":
			i++
			s.read(withSlashes([]word{s.cmdWord(fields[i])})...)
		default:
			i++
			signs, targets = append(signs, field), append(targets, s.cmdWord(fields[i]))
		}
	}
	if words = withoutConditions(words); len(words) > 0 {
		name := strings.TrimSuffix(strings.ToLower(words[0].text), ".")
		if s.cmdCommand(name, words, input); name == "echo" {
			printed = spaced(words[1:]).text
		}
	}
	for i, target := range targets {
		s.redirectTo(target, signs[i], printed)
	}
	return printed
}

// withoutConditions gives the command that an if, a for or a call runs.
func withoutConditions(words []word) []word {
	for len(words) > 0 {
		is := func(i int, names string) bool { return i < len(words) && among(strings.ToLower(words[i].text), names) }
		skip := 1
		switch {
		case is(0, "else call do"):
		case is(0, "for"):
			for skip < len(words) && !is(skip, "do") {
				skip++
			}
		case is(0, "start"):
			for skip < len(words) && (words[skip].text == "" || strings.HasPrefix(words[skip].text, "/")) {
				skip++
			}
		case is(0, "if"):
			for is(skip, "/i not") {
				skip++
			}
			if is(skip, "exist defined errorlevel") {
				skip++
			} else if is(skip+1, "== equ neq lss leq gtr geq") {
				skip += 2
			}
			skip++
		default:
			return words
		}
		words = words[min(skip, len(words)):]
	}
	return nil
}

// cmdCommand records a command of cmd, or one of the file tools of Windows, as its twin.
func (s *scope) cmdCommand(name string, words []word, input string) {
	written := &spelling{name: name, words: texts(words)}
	var paths []word
	for _, w := range words[1:] {
		if !isCmdOption(w.text) {
			paths = append(paths, w.with(slashed(w.text)))
			continue
		}
		for option := range strings.SplitSeq(strings.ToLower(w.text[1:]), "/") {
			written.options = append(written.options, "/"+option)
		}
	}
	written.operands = texts(paths)
	has := func(option string) bool { return slices.Contains(written.options, option) }
	run := func(command string, paths ...word) { s.callAs(written, twin(command, paths...), input) }
	switch name {
	case "del", "erase":
		for i := 0; i < len(paths) && has("/s"); i++ {
			if !s.isFolder(paths[i]) {
				paths[i] = anywhereIn(paths[i].with(path.Dir(paths[i].text)), word{text: path.Base(paths[i].text)})
			}
		}
		if has("/s") {
			run("rm -r -f", paths...)
		} else {
			run("rm", paths...)
		}
	case "rd", "rmdir":
		if has("/s") {
			run("rm -r -f", paths...)
		} else {
			run("rmdir", paths...)
		}
	case "copy", "xcopy", "move":
		if len(paths) == 1 {
			paths = append(paths, word{text: "."})
		}
		if name == "move" {
			run("mv", paths...)
		} else {
			run("cp", paths...)
		}
	case "robocopy":
		if len(paths) > 1 && (has("/mir") || has("/purge")) {
			run("rm -r -f", paths[1])
		}
		if paths = paths[:min(2, len(paths))]; has("/mov") || has("/move") {
			run("mv -T", paths...)
		} else {
			run("cp -T", paths...)
		}
	case "ren", "rename":
		if len(paths) == 2 {
			paths[1] = renamed(paths[0], paths[1])
		}
		run("mv", paths...)
	case "mklink":
		slices.Reverse(paths)
		run("ln", paths...)
	case "md", "mkdir":
		run("mkdir", paths...)
	case "type", "more":
		run("cat", paths...)
	case "findstr":
		if slices.ContainsFunc(written.options, func(option string) bool { return strings.HasPrefix(option, "/c:") }) {
			paths = append(literals("pattern"), paths...)
		}
		run("grep", paths...)
	case "dir":
		run("ls", paths...)
	case "cd", "chdir", "pushd":
		if len(paths) > 0 {
			run(strings.Replace(name, "chdir", "cd", 1), spaced(paths))
		}
	case "echo", "popd":
		run(name)
	case "set":
		if variable, value, ok := strings.Cut(spaced(words[1:]).text, "="); ok {
			s.setEnv(strings.ToUpper(variable), value)
		}
		s.plumbing(written)
	case "rem", "exit", "cls", "setlocal", "endlocal", "chcp":
		s.plumbing(written)
	default:
		s.windowsProgram(words, input)
	}
}

// isCmdOption tells /s, /s/q and /c:text from a path such as /tmp/x, which %TEMP% gives.
func isCmdOption(text string) bool {
	return strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "/tmp") && !strings.Contains(text, `\`)
}
