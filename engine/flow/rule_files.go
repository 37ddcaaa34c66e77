package flow

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/yamltree"
)

const (
	// RulesName is the Root of a program of standing rules. No flow can have it.
	RulesName = "the rules"
	// RulesFile holds a project's standing rules.
	RulesFile = ".flowgate/rules.yaml"

	builtinRulesDir = "rules"
)

// MayHaveRules is a cheap look ahead of Rules, which needs no Library.
func (l Loader) MayHaveRules() bool {
	for _, a := range []address{{FromProject, RulesFile}, within(FromUser, path.Base(RulesFile))} {
		if _, err := l.read(a); !errors.Is(err, fs.ErrNotExist) {
			return true
		}
	}
	return slices.ContainsFunc([]address{{FromProject, configFile}, {FromProject, localConfigFile}}, func(a address) bool {
		data, _ := l.read(a)
		// In UTF-16 a zero stands between the letters.
		return bytes.Contains(bytes.ReplaceAll(data, []byte{0}, nil), []byte("packs"))
	})
}

// Rules reads the standing rules: the person's own, each pack's and the
// project's, merged by name. With no such file, the program's flow has no rules
// and its RuleFiles are empty.
func (l Loader) Rules() (*Program, error) {
	load := l.begin()
	u := load.buildRules(load.stacked(path.Base(RulesFile)))
	if err := load.report.Err(); err != nil {
		return nil, err
	}
	if l.Untrusted {
		load.inputs = append(load.inputs, untrustedMark)
	}
	return &Program{
		Root: RulesName, Config: load.config.Config, Library: l.Library,
		flows: map[string]func() *Flow{RulesName: ready(u.flow)}, inputs: load.inputs, sources: load.sources(),
	}, nil
}

// untrustedMark stands among the inputs of rules that an Untrusted loader read. No such file exists.
var untrustedMark = input{address: address{FromBuiltin, "untrusted"}}

// withoutNamesOf drops from a file of rules each entry whose name a protected tree has.
func withoutNamesOf(protected, own *yamltree.Node) *yamltree.Node {
	if protected == nil {
		return own
	}
	return rewrite(own, func(section string, entries *yamltree.Node) *yamltree.Node {
		taken := protected.Get(strings.TrimSuffix(section, "+"))
		switch {
		case !taken.Is(yamltree.Map):
			return entries
		case !entries.Is(yamltree.Map):
			return entries.AsMap() // A null would remove them all.
		}
		return entries.AsMap(slices.DeleteFunc(slices.Clone(entries.Entries), func(entry yamltree.Entry) bool {
			return taken.Key(strings.TrimSuffix(entry.Name(), "+")) != nil
		})...)
	})
}

// buildRules makes a flow of rule files, with one state that has no name and is never left.
func (l *loading) buildRules(layers []address) *unit {
	u := &unit{loading: l, children: map[string]*unit{}, misread: map[string]bool{}}
	u.flow = &Flow{Name: RulesName, states: map[string]func() *State{"": ready(&State{Quiet: true})}}
	for _, a := range layers {
		if file := l.file(a); file != nil {
			u.tree, u.flow.Pos = l.addRuleSet(u.tree, file, nil), Pos{File: l.label(a), Line: 1, Col: 1}
			u.chain = slices.Insert(u.chain, 0, file)
			if a.origin == FromUser && l.Untrusted {
				l.personsRules = u.tree
			}
		}
	}
	for _, file := range l.ruleSets {
		u.flow.RuleFiles = append(u.flow.RuleFiles, l.label(file.address))
	}
	u.beginTyping()
	u.readUses(u.tree, nil, u.chain)
	u.readNames(u.tree, nil, func(name string) string { return name })
	u.checkNames()
	for _, m := range u.modules {
		if len(m.vars) > 0 {
			u.tree.Key("use").Errorf("a module that is used here has vars, and standing rules keep none").Hintf("use it in a flow")
		}
	}
	u.readRules()
	u.checkRemaining()
	u.track()
	u.trackRules()
	return u
}

// addRuleSet lays a file of rules, with all that it includes, over a tree.
func (l *loading) addRuleSet(base *yamltree.Node, file *sourceFile, includers []address) *yamltree.Node {
	if !slices.Contains(l.ruleSets, file) {
		l.ruleSets = append(l.ruleSets, file)
	}
	if !file.tree.Is(yamltree.Map) {
		file.tree.Expected("a file of rules (a map with version and rules)")
		return base
	}
	if !file.tree.Version() || !file.tree.Fields("a file of rules", "version", "description", "include", "use", "let", "guards", "actions", "rules") {
		return base
	}
	base = l.withIncluded(base, file, includers)
	own := withoutNamesOf(l.personsRules, expandFlow(file.tree))
	return overlay(withoutRestated(l.withReplaced(base, own), own), own)
}

// withIncluded lays the rule sets that a file names over a tree, which may be nil.
func (l *loading) withIncluded(base *yamltree.Node, file *sourceFile, includers []address) *yamltree.Node {
	includers = append(slices.Clip(includers), file.address)
	for _, item := range file.tree.Get("include").List() {
		switch set := l.ruleSet(item, file.address); {
		case set == nil:
		case slices.Contains(includers, set.address) || len(includers) > maxNesting:
			item.Errorf("files of rules include each other in a cycle").Hintf("move what they share into a file that includes none of them")
		// Laying a set on a second time would undo what has changed it since.
		case base.Get(includedMark).Key(l.label(set.address)) == nil:
			base = l.addRuleSet(base, set, includers)
			base = overlay(base, under(includedMark, under(l.label(set.address), item)))
		}
	}
	return base
}

// includedMark is the key under which a tree remembers the sets that it holds, until it is read.
const includedMark = "include^"

// ruleSet finds what an entry of `include` names. A path leads from the file
// that has the entry or, failing that, from the project's root.
func (l *loading) ruleSet(item *yamltree.Node, from address) *sourceFile {
	name := item.Text()
	if !item.IsScalar() {
		return nil
	}
	places := []address{{FromBuiltin, builtinRulesDir + "/" + name + extension}}
	if from.origin == FromBuiltin {
		// A frozen flow has the sets of its own release beside it.
		places = slices.Insert(places, 0, address{FromBuiltin, path.Join(path.Dir(from.path), places[0].path)})
	}
	if IsPath(name) {
		places = []address{{from.origin, path.Join(path.Dir(from.path), name)}, {FromProject, path.Clean(name)}}
	}
	for _, a := range places {
		if file := l.file(a); file != nil {
			return file
		}
	}
	if IsPath(name) {
		item.Errorf("there is no file %s", name).Hintf("give its path from this file's folder; if it lies in a submodule, run `git submodule update --init`")
		return nil
	}
	var builtin []string
	for _, file := range l.fileNames(address{FromBuiltin, builtinRulesDir}) {
		builtin = append(builtin, strings.TrimSuffix(file, extension))
	}
	problem := item.Errorf("no built-in rule set is named %q", name)
	problem.Hintf("give one of %s, or the path of a %s file", strings.Join(builtin, ", "), extension)
	problem.Suggest(name, builtin)
	return nil
}

// withoutRestated drops each inherited rule for which another file says anew
// what it is about. Merged, the new rule would keep conditions that were meant
// for the old one. A file that only appends or sets other keys changes the rule.
func withoutRestated(base, own *yamltree.Node) *yamltree.Node {
	if own.Get("rules") == nil {
		return base
	}
	restates := func(entry yamltree.Entry) bool {
		rule := own.Get("rules").Get(entry.Name())
		lists := slices.Concat(rule.Get("deny").Keys(), rule.Get("confirm").Keys())
		return rule.Get("before") != nil || rule.Get("on") != nil ||
			slices.ContainsFunc(lists, func(list string) bool { return !strings.HasSuffix(list, "+") })
	}
	return rewrite(base, func(section string, rules *yamltree.Node) *yamltree.Node {
		if section != "rules" || !rules.Is(yamltree.Map) {
			return rules
		}
		return rules.AsMap(slices.DeleteFunc(slices.Clone(rules.Entries), restates)...)
	})
}

// withoutKeys copies a map but for some of its keys.
func withoutKeys(node *yamltree.Node, keys ...string) *yamltree.Node {
	if !node.Is(yamltree.Map) {
		return node
	}
	return node.AsMap(slices.DeleteFunc(slices.Clone(node.Entries), func(entry yamltree.Entry) bool { return slices.Contains(keys, entry.Name()) })...)
}

// flowWithIncluded gives a flow's base with the rule sets that the flow's file names.
func (l *loading) flowWithIncluded(base *yamltree.Node, file *sourceFile) *yamltree.Node {
	sets := withoutKeys(l.withIncluded(nil, file, nil), "version", "description", "include", includedMark)
	if sets == nil {
		return base
	}
	return overlay(withoutRestated(base, sets), sets)
}
