package shell

import (
	"slices"
	"strings"
)

// readsOf records the files whose text a well-known program would show or copy.
func (s *scope) readsOf(program string, words []word) {
	operands := func(valued string) []word { return grammar{valued: valued}.read(words).operands }
	switch program {
	case "cat", "tac", "more", "strings", "diff", "cmp", "zcat":
		s.read(operands("")...)
	case "head", "tail":
		s.read(operands("-n --lines -c --bytes")...)
	case "less":
		s.read(operands("-p -x")...)
	case "bat", "batcat":
		s.read(operands("-l --language -r --line-range -H --highlight-line --style --theme --paging --color")...)
	case "nl":
		s.read(operands("-b -n -s -v -w -i")...)
	case "cut", "sort", "uniq", "paste", "column":
		s.read(operands("-d -f -c -b -k -t -o")...)
	case "base64", "xxd", "od", "hexdump":
		s.read(operands("-w -l -s -c -g -n -N -j -t -A -o")...)
	case "source", ".":
		s.read(words[:min(1, len(words))]...)
	case "sed", "gsed":
		if args := grammarOf(program).read(words); !args.has("-i --in-place") {
			s.read(afterScript(args, "-e --expression -f --file")...)
		}
	case "awk", "gawk":
		files := afterScript(grammar{valued: "-F -v -f"}.read(words), "-f")
		s.read(slices.DeleteFunc(files, func(w word) bool { return isAssignment(w.text) })...)
	case "jq", "yq":
		s.read(afterScript(grammar{valued: "-f --from-file --indent"}.read(withoutJQVariables(words)), "-f --from-file")...)
	case "grep", "egrep", "fgrep", "rg":
		s.search(program, words)
	case "cp":
		args := grammarOf(program).read(words)
		if sources := args.operands; args.has("-t --target-directory") {
			s.readFiles(sources)
		} else if len(sources) > 1 {
			s.readFiles(sources[:len(sources)-1])
		}
	case "dd":
		for _, operand := range words {
			if name, ok := strings.CutPrefix(operand.text, "if="); ok {
				s.read(word{text: name, unknown: operand.unknown})
			}
		}
	}
}

// search counts a file that is named. To look through a folder is not to read it.
func (s *scope) search(program string, words []word) {
	valued := "-e --regexp -f --file -A -B -C -m --max-count --after-context --before-context --context --include --exclude --exclude-dir"
	if program == "rg" {
		valued += " -g --glob --iglob -t --type -T --type-not -r --replace -j -M --max-columns -d --max-depth --color --sort"
	}
	if args := (grammar{valued: valued}).read(words); !args.has("--files") {
		s.readFiles(afterScript(args, "-e --regexp -f --file"))
	}
}

// afterScript drops the first operand, unless an option gave the script or pattern.
func afterScript(args arguments, options string) []word {
	if args.has(options) || len(args.operands) == 0 {
		return args.operands
	}
	return args.operands[1:]
}

// withoutJQVariables drops the options that take two values.
func withoutJQVariables(words []word) []word {
	var rest []word
	for i := 0; i < len(words); i++ {
		if among(words[i].text, "--arg --argjson --slurpfile --rawfile") {
			i += 2
			continue
		}
		rest = append(rest, words[i])
	}
	return rest
}

func (s *scope) readFiles(names []word) {
	for _, name := range names {
		if !s.isFolder(name) {
			s.read(name)
		}
	}
}

func (s *scope) read(names ...word) {
	for _, name := range names {
		full := s.resolve(name)
		if name.text == "" || name.text == "-" || full.unknown || strings.HasPrefix(full.text, "/dev/") || s.wasRead[full.text] {
			continue
		}
		s.wasRead[full.text] = true
		s.Reads = append(s.Reads, full.text)
	}
}
