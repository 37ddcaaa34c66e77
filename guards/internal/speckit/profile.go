// Package speckit reads the files that spec-kit and its test-first extension
// keep under .specify.
package speckit

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/shell"
)

// Profile says how a project's tests are run.
type Profile struct {
	// Default is the stack that the profile names so, else the first.
	Default string           `expr:"default" json:"default"`
	Names   []string         `expr:"names" json:"names"`
	Stacks  map[string]Stack `expr:"stacks" json:"stacks"`
	// SuiteBaseline is "red" where the suite is known to fail.
	SuiteBaseline string `expr:"suite_baseline" json:"suite_baseline"`
}

// Stack is one set of commands. A command that it lacks is "".
type Stack struct {
	// Digest changes with any of its settings.
	Digest string `expr:"digest" json:"digest"`
	// Cwd is "" if it lies outside the project.
	Cwd        string `expr:"cwd" json:"cwd"`
	Suite      string `expr:"suite" json:"suite"`
	File       string `expr:"file" json:"file"`
	Single     string `expr:"single" json:"single"`
	Acceptance string `expr:"acceptance" json:"acceptance"`
	Coverage   string `expr:"coverage" json:"coverage"`
	Mutation   string `expr:"mutation" json:"mutation"`
	Watch      string `expr:"watch" json:"watch"`
	// Commands has each line that flowgate may run, as it is shown to the person.
	Commands []string `expr:"commands" json:"commands"`
	// Globs and Helpers start at the project's root, and the exemplars at Cwd.
	Globs              []string `expr:"globs" json:"globs"`
	Helpers            []string `expr:"helpers" json:"helpers"`
	Exemplar           string   `expr:"exemplar" json:"exemplar"`
	AcceptanceExemplar string   `expr:"acceptance_exemplar" json:"acceptance_exemplar"`
	Example            string   `expr:"example" json:"example"`
	SideEffects        bool     `expr:"side_effects" json:"side_effects"`
	InlineTests        bool     `expr:"inline_tests" json:"inline_tests"`
}

// ReadProfile reads a profile's frontmatter. Only a stack that has a suite
// counts. inProject spells a path from the project's root, or gives "".
func ReadProfile(fields map[string]any, inProject func(string) string) Profile {
	p := Profile{
		Default: dynamic.Text(fields["default"]), SuiteBaseline: dynamic.Text(fields["suite_baseline"]),
		Names: []string{}, Stacks: map[string]Stack{},
	}
	stacks, _ := fields["stacks"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(stacks)) {
		settings, _ := stacks[name].(map[string]any)
		if suite, _ := settings["suite"].(string); strings.TrimSpace(suite) != "" {
			p.Names, p.Stacks[name] = append(p.Names, name), readStack(settings, inProject)
		}
	}
	if p.Default == "" && len(p.Names) > 0 {
		p.Default = p.Names[0]
	}
	return p
}

func readStack(settings map[string]any, inProject func(string) string) Stack {
	text := func(key string) string { return dynamic.Text(settings[key]) }
	flag := func(key string, byDefault bool) bool {
		if settings[key] == nil {
			return byDefault
		}
		return settings[key] != false
	}
	s := Stack{
		Digest: fmt.Sprintf("%.6x", sha256.Sum256([]byte(dynamic.JSON(settings)))), Cwd: ".",
		Suite: text("suite"), File: text("file"), Single: text("single"), Acceptance: text("acceptance"),
		Coverage: text("coverage"), Mutation: text("mutation"), Watch: text("watch"),
		Exemplar: text("exemplar"), Example: text("example"), Globs: []string{}, Helpers: []string{},
		SideEffects: flag("side_effects", false), InlineTests: flag("inline_tests", strings.Contains(text("suite"), "cargo")),
	}
	if settings["cwd"] != nil {
		s.Cwd = inProject(text("cwd"))
	}
	if exemplars, isMap := settings["exemplar"].(map[string]any); isMap {
		s.Exemplar, s.AcceptanceExemplar = dynamic.Text(exemplars["unit"]), dynamic.Text(exemplars["acceptance"])
	}
	s.Exemplar, s.AcceptanceExemplar = strings.TrimPrefix(s.Exemplar, s.Cwd+"/"), strings.TrimPrefix(s.AcceptanceExemplar, s.Cwd+"/")

	for _, line := range appendNew(nil, s.Suite, s.File, s.Single, s.Acceptance, s.Coverage, s.Mutation) {
		s.Commands = append(s.Commands, s.shown(line))
	}

	globs := listed(settings["test_glob"])
	// A runner of its own keeps acceptance tests where test_glob may not look: e2e/a.spec.ts adds e2e/*.spec.ts.
	if folder, file := path.Split(s.AcceptanceExemplar); len(globs) > 0 && s.Acceptance != "" && folder != "" {
		_, ending, _ := strings.Cut(file, ".")
		globs = append(globs, folder+"*."+ending)
	}
	for _, glob := range globs {
		// It may have been written from the project's root, or from the stack's folder.
		s.Globs = appendNew(s.Globs, glob, inProject(path.Join(s.Cwd, glob)))
	}
	for _, helper := range listed(settings["helpers"]) {
		s.Helpers = appendNew(s.Helpers, inProject(path.Join(s.Cwd, helper)))
	}
	return s
}

// shown is a line with all that an approval of it covers. One that could hide a
// part of itself on a terminal is quoted.
func (s Stack) shown(line string) string {
	if s.SideEffects && line == s.Suite {
		line += " # has side effects"
	}
	if s.Cwd != "." {
		line = "cd " + shell.Quote(s.Cwd) + " && " + line
	}
	if strings.HasPrefix(line, `"`) || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(line)
	}
	return line
}

// listed reads a list of globs or paths, which may also be one text with commas.
// A comma in braces is the glob's own.
func listed(value any) (items []string) {
	for _, text := range dynamic.Texts(value) {
		start, depth := 0, 0
		for i, r := range text + "," {
			switch {
			case r == '{':
				depth++
			case r == '}':
				depth--
			case r == ',' && depth <= 0, i == len(text):
				items, start = appendNew(items, strings.TrimSpace(text[start:i])), i+1
			}
		}
	}
	return items
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if item != "" && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
