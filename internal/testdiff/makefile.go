package testdiff

import (
	"maps"
	"slices"
	"strings"
)

// makefile is a Makefile with the files that it includes, or a justfile.
type makefile struct {
	// rules and variables hold the entries by name. Those under "" act on every recipe.
	rules, variables map[string][]*entry
	firstTarget      string
}

// entry is a rule with its recipe, or an assignment.
type entry struct {
	file string
	// conditions are the ifeq and else lines that it stands under.
	conditions []string
	// head is a rule's prerequisites, or a whole assignment.
	head   string
	recipe []string
	value  string
}

// make follows a call of make or just to the rules and variables that it uses.
func (w walker) make(dir, program string, words []string) {
	folders, files := optionValues(words, "-C", "--directory"), optionValues(words, "-f", "--file", "--justfile")
	targets := keep(words, func(word string) bool {
		return !strings.HasPrefix(word, "-") && !strings.Contains(word, "=") && strings.Trim(word, "0123456789") != "" && !slices.Contains(folders, word) && !slices.Contains(files, word)
	})
	for _, folder := range folders {
		dir = resolve(dir, folder)
	}
	if files == nil {
		files = []string{"GNUmakefile", "makefile", "Makefile"}
		if program == "just" {
			files = []string{"justfile", "Justfile", ".justfile"}
		}
	}
	m := &makefile{rules: map[string][]*entry{}, variables: map[string][]*entry{}}
	read := map[string]bool{}
	for _, name := range files {
		// Where case does not matter, several of the names lead to one file.
		if w.readMakefile(m, dir, resolve(dir, name), read); name != "makefile" && name != "justfile" && len(m.rules) > 0 {
			break
		}
	}
	if len(targets) == 0 {
		targets = []string{m.firstTarget, m.expand("$(.DEFAULT_GOAL)")}
	}
	w.useVariable(m, dir, "")
	for _, target := range append(targets, "") {
		w.useRule(m, dir, target)
	}
}

func (w walker) readMakefile(m *makefile, dir, file string, read map[string]bool) {
	content, ok := w.open(file)
	if !ok || read[file] {
		return
	}
	read[file] = true
	var conditions []string
	var open *entry
	inDefine, isJust := false, strings.Contains(strings.ToLower(file), "just")
	for line := range strings.Lines(strings.ReplaceAll(content, "\\\n", " ")) {
		words := strings.Fields(line)
		if len(words) == 0 || strings.HasPrefix(words[0], "#") {
			continue
		}
		bare := strings.Join(words, " ")
		e := &entry{file: file, conditions: slices.Clone(conditions), head: bare}
		colon, equals := strings.Index(bare, ":"), strings.Index(bare, "=")
		switch {
		case inDefine:
			if inDefine = words[0] != "endef"; inDefine {
				open.head, open.value = open.head+"\n"+bare, open.value+"\n"+bare
			}
		case open != nil && (line[0] == '\t' || isJust && line[0] == ' '):
			open.recipe = append(open.recipe, bare)
			open.conditions = append(open.conditions, conditions...)
		case slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef"}, words[0]):
			conditions = append(conditions, bare)
		case words[0] == "else" && len(conditions) > 0:
			conditions[len(conditions)-1] += " " + bare
		case words[0] == "endif":
			conditions = conditions[:max(len(conditions)-1, 0)]
		case slices.Contains([]string{"include", "-include", "sinclude", "import"}, words[0]):
			for _, name := range words[1:] {
				w.readMakefile(m, dir, resolve(dir, m.expand(strings.Trim(name, `'"`))), read)
			}
		case words[0] == "define" && len(words) > 1:
			m.variables[words[1]], open, inDefine = append(m.variables[words[1]], e), e, true
		case equals > 0 && (colon < 0 || equals < colon || strings.Trim(bare[colon:equals], ":") == "") && (!isJust || colon == equals-1):
			names := strings.Fields(strings.TrimRight(bare[:equals], ":+?! "))
			e.value, open = strings.TrimSpace(bare[equals+1:]), nil
			for _, name := range names {
				if slices.Contains([]string{"export", "set", "SHELL", ".SHELLFLAGS", "MAKEFLAGS", "PATH"}, name) {
					name = ""
				}
				m.variables[name] = append(m.variables[name], e)
			}
		case colon > 0:
			head, recipe, _ := strings.Cut(bare[colon+1:], ";")
			head, _, _ = strings.Cut(head, "#")
			e.head, e.recipe, open = strings.TrimSpace(head), []string{recipe}, e
			for _, target := range strings.Fields(m.expand(bare[:colon])) {
				if target = strings.TrimPrefix(target, "@"); target == ".IGNORE" || target == ".ONESHELL" {
					e.head, target = bare, ""
				} else if m.firstTarget == "" && target != "" && target[0] != '.' {
					m.firstTarget = target
				}
				m.rules[target] = append(m.rules[target], e)
			}
		case words[0] == "export" || words[0] == "set":
			e.head += " $(" + strings.Join(words[1:], ") $(") + ")"
			m.variables[""] = append(m.variables[""], e)
		}
	}
}

func (w walker) useRule(m *makefile, dir, target string) {
	rules := m.rules[target]
	if rules == nil && target != "" {
		for _, pattern := range slices.Sorted(maps.Keys(m.rules)) {
			if pieces := strings.Split(pattern, "%"); len(pieces) > 1 && fits(pieces, target) {
				rules = append(rules, m.rules[pattern]...)
			}
		}
	}
	if len(rules) == 0 || !w.first(rules[0].file, "rule", target) {
		return
	}
	for _, rule := range rules {
		w.use(m, dir, rule)
		for _, needed := range strings.Fields(m.expand(rule.head)) {
			w.useRule(m, dir, needed)
		}
		for _, line := range rule.recipe {
			w.line(dir, strings.ReplaceAll(strings.TrimLeft(m.expand(line), "@-+ "), "$$", "$"), false)
		}
	}
}

func (w walker) useVariable(m *makefile, dir, name string) {
	if entries := m.variables[name]; entries != nil && w.first(entries[0].file, "variable", name) {
		for _, e := range entries {
			w.use(m, dir, e)
		}
	}
}

// use records an entry, and follows the variables that it names.
func (w walker) use(m *makefile, dir string, e *entry) {
	pieces := slices.Concat(e.conditions, []string{e.head}, e.recipe)
	w.reached[e.file] = append(w.reached[e.file], pieces...)
	all := strings.NewReplacer("${", "$(", "{{", "$(", "$(call ", "$(", "ifdef ", "$(", "ifndef ", "$(").Replace(strings.Join(pieces, "\n"))
	for _, reference := range strings.Split(all, "$(")[1:] {
		if name := strings.FieldsFunc(reference, func(r rune) bool { return strings.ContainsRune(" \n:,)}", r) }); len(name) > 0 {
			w.useVariable(m, dir, name[0])
		}
	}
}

// expand fills in plain variables, a few levels deep. That is enough to see which programs a recipe runs.
func (m *makefile) expand(line string) string {
	line = strings.ReplaceAll(line, "$(MAKE)", "make")
	for range 4 {
		if !strings.Contains(line, "$") || len(line) > 4096 {
			break
		}
		pieces := strings.Split(strings.ReplaceAll(line, "${", "$("), "$(")
		line = pieces[0]
		for _, piece := range pieces[1:] {
			end := strings.IndexAny(piece, ")}")
			if entries := m.variables[piece[:max(end, 0)]]; end > 0 && entries != nil {
				line += entries[len(entries)-1].value + piece[end+1:]
			} else if end > 0 && piece[end] == '}' {
				line += "${" + piece
			} else {
				line += "$(" + piece
			}
		}
	}
	return line
}
