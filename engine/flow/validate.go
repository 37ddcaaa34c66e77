package flow

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/text"
)

// Validate finds the errors and the warnings in flows and modules, given by name
// or path, and in config files. With no target it checks all of the project's.
// The error tells of targets that could not be read; the rest are still checked.
func (l Loader) Validate(targets ...string) ([]Diagnostic, error) {
	v := validation{Loader: l, project: l.beginWith(), inUse: map[usage]bool{}, built: map[address]bool{}}
	if causes := v.project.report.Diagnostics(); len(causes) > 0 {
		return causes, nil
	}
	if len(targets) == 0 {
		v.checkProject()
	}
	var unreadable []error
	for _, target := range targets {
		if err := v.checkTarget(target); err != nil {
			unreadable = append(unreadable, err)
		}
	}
	v.warnUnused()
	return diag.Sorted(v.found), errors.Join(unreadable...)
}

type validation struct {
	Loader
	// project knows the packs.
	project *loading
	found   []Diagnostic
	// checked are the flows that were asked for.
	checked []*unit
	// modules are those that were asked for, each checked by itself.
	modules []*unit
	// inUse holds what the flows that were built use, in whichever flow declares it.
	inUse map[usage]bool
	built map[address]bool
	// standing are the files of the standing rules.
	standing []*sourceFile
}

// usage is a name, or "vars.x", of the flow in a file.
type usage struct {
	file address
	name string
}

func (v *validation) checkProject() {
	v.collect(v.settle((*loading).checkConfig), nil)
	v.checkRules(address{FromProject, RulesFile})
	if _, err := v.read(address{FromProject, ".flowgate/rules.yml"}); err == nil {
		v.found = append(v.found, Diagnostic{Pos: diag.Start(".flowgate/rules.yml"), Message: "this file is ignored", Hint: "rename it to rules.yaml"})
	}
	for _, origin := range v.project.packs {
		v.checkFolders(origin)
	}
	// What a pack offers and this project leaves unused is nothing to mend.
	v.checked, v.modules = nil, nil
	v.checkFolders(FromProject)
}

// checkFolders checks the flows and the modules of the project or of a pack.
func (v *validation) checkFolders(origin Origin) {
	for _, file := range v.fileNames(flowFolder(origin)) {
		name := strings.TrimSuffix(file, path.Ext(file))
		report := &diag.Report{}
		switch start := diag.Start(flowFolder(origin).path + "/" + file); {
		case path.Ext(file) == ".yml":
			report.Warnf(start, "this file is ignored: a flow's file ends in %s", extension).Hint = v.project.misnamed(name)
		case path.Ext(file) != extension:
		case !isName(name, "-."):
			report.Errorf(start, "%q cannot name a flow", name).Hintf("rename the file with letters, digits and any of _-.")
		default:
			// A pack's flow that another takes the place of is checked only if that one extends it.
			load := v.settle(building(name))
			if file := load.lookUp(name, load.origins()); file != nil && file.origin == origin {
				v.checkFlow(load, file)
			}
		}
		v.found = append(v.found, report.Diagnostics()...)
	}
	for _, file := range v.fileNames(moduleFolder(origin)) {
		if ending := path.Ext(file); ending == extension || ending == ".yml" {
			v.checkModule(address{origin, moduleFolder(origin).path + "/" + file})
		}
	}
}

// checkRules checks the project's file with those that lie under it, and any other by itself.
func (v *validation) checkRules(a address) {
	load, layers := v.begin(), []address{a}
	if a.path == RulesFile {
		layers = load.stacked(path.Base(RulesFile))
	}
	load.buildRules(layers).warnCommands()
	if a.path == RulesFile {
		v.standing = load.ruleSets
	}
	v.collect(load, nil)
}

func (v *validation) checkTarget(target string) error {
	if a := v.project.addressOf(target); IsPath(target) && v.isRules(a) {
		v.checkRules(a)
		return nil
	}
	if a := v.project.addressOf(target); IsPath(target) && v.isConfig(a) {
		if _, err := v.read(a); err != nil {
			return err
		}
		if slices.ContainsFunc(v.project.configFiles(), func(own address) bool { return v.onDisk(own) == v.onDisk(a) }) {
			v.collect(v.settle((*loading).checkConfig), nil)
		} else {
			v.collect(v.settleWith([]address{a}, (*loading).checkConfig), nil)
		}
		return nil
	}
	if a := v.project.addressOf(target); IsPath(target) && v.isModule(a) {
		v.checkModule(a)
		return nil
	}
	load := v.settle(building(target))
	file, err := load.find(target)
	if err == nil {
		v.checkFlow(load, file)
	} else if module := load.lookUpModule(target, load.origins(), 0); module != nil {
		v.checkModule(module.address)
		return nil
	}
	return err
}

// isRules tells a file of rules by its place or, failing that, by its keys.
func (v *validation) isRules(a address) bool {
	data, err := v.read(a)
	return err == nil && (a.path == RulesFile || hasKeyAndIsNoFlow(data, "rules", "include"))
}

// isConfig tells a config file by its name or, failing that, by its keys.
func (v *validation) isConfig(a address) bool {
	if slices.Contains([]string{path.Base(configFile), path.Base(localConfigFile)}, path.Base(a.path)) {
		return true
	}
	data, _ := v.read(a) // one that cannot be read is reported as a flow
	return hasKeyAndIsNoFlow(data, "commands", "default", "remind_every", "stop_limit", "test_files", "test_files+", "packs", "min_version", "keep_runs")
}

// hasKeyAndIsNoFlow looks for top-level keys in the text, because the file may not parse.
func hasKeyAndIsNoFlow(data []byte, keys ...string) bool {
	lines := "\n" + text.Decode(data)
	has := func(key string) bool { return strings.Contains(lines, "\n"+key+":") }
	return slices.ContainsFunc(keys, has) && !slices.ContainsFunc([]string{"states", "initial", "extends"}, has)
}

// checkConfig holds the config against the flows that it names.
func (l *loading) checkConfig() {
	flowOf := func(name string) (*unit, bool) {
		if u, built := l.units[name]; built {
			return u, true
		}
		if file := l.lookUp(name, l.origins()); file != nil {
			return l.build(file), true
		}
		return nil, false
	}
	config := l.config
	l.warnPlaceholders()
	if node := config.tree.Get("default"); config.Default != "" {
		if u, exists := flowOf(config.Default); !exists {
			l.noSuchFlow(node)
		} else if u != nil {
			for _, param := range u.unsetParams() {
				node.Errorf("a prompt cannot start %s, which needs the param %q", config.Default, param).Hintf("give it under params: { %s: { %s: ... } }", config.Default, param)
			}
		}
	}
	for _, name := range config.tree.Get("params").Keys() {
		// The person's own config also serves projects that have other flows.
		key := config.tree.Get("params").Key(name)
		if _, exists := flowOf(name); !exists && key.Pos.File != l.label(within(FromUser, configName)) {
			l.report.Warnf(key.Pos, "no flow named %q, so these params are never used", name).Suggest(name, l.flowNames())
		}
	}
}

func (v *validation) checkFlow(load *loading, file *sourceFile) {
	if u := load.units[file.name]; u != nil {
		u.warnGraph()
		u.warnCommands()
		u.warnOverrides()
		u.warnStandingHooks()
		u.warnStandingNames(v.standing)
		v.checked = append(v.checked, u)
	}
	v.collect(load, file)
}

// collect takes in a loading's diagnostics. A warning inside a built-in flow is
// nothing that a person who only uses it can mend.
func (v *validation) collect(load *loading, target *sourceFile) {
	for _, d := range load.report.Diagnostics() {
		if !d.Warning || !isBuiltin(d.Pos) || target != nil && target.origin == FromBuiltin {
			v.found = append(v.found, d)
		}
	}
	v.found = append(v.found, load.fallbackWarnings...)
	v.noteUsage(load)
}

func (v *validation) noteUsage(load *loading) {
	note := func(u *unit, name string) {
		for _, file := range u.chain {
			v.inUse[usage{file.address, name}] = true
		}
	}
	for _, u := range load.units {
		if u == nil {
			continue
		}
		v.built[u.chain[0].address] = true
		children := map[*unit]bool{}
		for _, child := range u.children {
			children[child] = child != nil
		}
		for _, m := range u.modules {
			v.noteExports(u, m)
		}
		for name := range u.used {
			note(u, name)
			if field, isData := strings.CutPrefix(name, "event.data"); isData {
				for child, readable := range children {
					if readable {
						note(child, "vars"+field)
					}
				}
			}
		}
		for event := range u.handledEvents() {
			note(u, "on."+event)
		}
	}
}

// warnUnused looks at the other flows only if something seems unused, since one
// that extends or runs this flow may use it.
func (v *validation) warnUnused() {
	unused := func() (found []Diagnostic) {
		for _, u := range v.checked {
			found = append(found, u.unused(v.inUse)...)
		}
		for _, u := range v.modules {
			found = append(found, u.unusedInModule(v.inUse)...)
		}
		return found
	}
	if len(unused()) == 0 {
		return
	}
	for _, name := range v.project.flowNames() {
		if file := v.project.lookUp(name, v.project.origins()); file != nil && !v.built[file.address] {
			v.noteUsage(v.settleWith(nil, building(name)))
		}
	}
	v.found = append(v.found, unused()...)
}

// unused lists what the flow's own file declares and nothing reads.
func (u *unit) unused(read map[usage]bool) []Diagnostic {
	own := u.chain[0]
	report := &diag.Report{}
	// An expression with an error may be the one that uses a name.
	broken := u.report.Errors() > u.config.errors
	refused := map[Pos]bool{}
	for _, d := range u.report.Diagnostics() {
		refused[d.Pos] = true
	}
	report.SetSource(u.flow.Pos.File, strings.Split(text.Decode(own.data), "\n"))
	for _, kind := range []struct{ key, prefix, message, hint string }{
		{"guards", "", "the guard %q is never used", "name it in an if or a require, or remove it"},
		{"let", "", "the named value %q is never used", "use it in an expression, or remove it"},
		{"vars", "vars.", "the var %q is never read", "use it in an expression, or remove it"},
		{"actions", "actions.", "the list of actions %q is never used", "name it in a do or an enter, or remove it"},
		{"use", "use.", "nothing of the module %q is used", "use one of its exports, or remove it"},
		{"events", "on.", "the event %q is never handled", "give it a transition under `on`, or remove it"},
	} {
		if kind.key == "vars" && read[usage{own.address, "vars"}] {
			continue
		}
		for _, entry := range u.tree.Get(kind.key).Map() {
			if entry.Key.Pos.File != u.flow.Pos.File || read[usage{own.address, kind.prefix + strings.TrimRight(entry.Name(), replacedMark)}] {
				continue
			}
			if broken && kind.key == "use" {
				continue
			}
			if !broken || !refused[entry.Key.Pos] && !u.mayBeMeant(entry.Name()) {
				report.Warnf(entry.Key.Pos, kind.message, entry.Name()).Hint = kind.hint
			}
		}
	}
	return report.Diagnostics()
}

// unsetParams lists the params that have neither a default nor a value in the config.
func (u *unit) unsetParams() []string {
	var names []string
	for _, param := range u.flow.Params {
		if _, configured := u.config.Params[u.flow.Name][param.Name]; param.Default.Data == nil && !configured {
			names = append(names, param.Name)
		}
	}
	return names
}
