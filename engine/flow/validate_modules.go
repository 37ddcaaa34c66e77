package flow

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/text"
)

// isModule tells a module's file by its keys or, failing that, by its folder.
func (v *validation) isModule(a address) bool {
	data, err := v.read(a)
	lines := "\n" + text.Decode(data)
	return err == nil && !strings.Contains(lines, "\nstates:") && (isModuleFile(a.path) || strings.Contains(lines, "\nexports:"))
}

// checkModule checks a module's file by itself. Each flow that uses it checks the rest.
func (v *validation) checkModule(a address) {
	load, name := v.beginWith(), strings.TrimSuffix(filepath.Base(a.path), path.Ext(a.path))
	if own := moduleAddress(FromUser, name); v.UserDir != "" && v.label(own) == a.path {
		a = own
	}
	switch file, start := load.file(a), diag.Start(v.label(a)); {
	case file == nil:
	case path.Ext(a.path) != extension:
		load.report.Warnf(start, "this file is ignored: a module's file ends in %s", extension).Hintf("rename it to %s%s", name, extension)
	case !isName(name, "-."):
		load.report.Errorf(start, "%q cannot name a module", name).Hintf("rename the file with letters, digits and any of _-.")
	default:
		file.name = name
		if u := load.buildModule(file); load.report.Errors() == 0 {
			v.modules = append(v.modules, u)
		}
	}
	v.collect(load, load.file(a))
}

// noteExports notes that a flow uses a module, and which exports it reads or overrides.
func (v *validation) noteExports(u *unit, m *module) {
	for _, file := range m.chain {
		v.inUse[usage{file.address, "exports"}] = true
		for name := range m.exports {
			if key := m.key + "." + name; u.used[key] || u.used["actions."+key] {
				v.inUse[usage{file.address, "exports." + name}] = true
			}
		}
	}
}

// unusedInModule lists the private names of a module's own file that nothing
// reads and, if some flow uses the module, the exports that none does.
func (u *unit) unusedInModule(inUse map[usage]bool) []Diagnostic {
	m, report := u.modules[0], &diag.Report{}
	own, private := m.chain[0], m.scopeOf(m.chain[0]).Own()
	report.SetSource(u.label(own.address), strings.Split(text.Decode(own.data), "\n"))
	for _, item := range own.tree.Get("exports").List() {
		if inUse[usage{own.address, "exports"}] && !inUse[usage{own.address, "exports." + item.Scalar}] {
			report.Warnf(item.Pos, "no flow uses the export %q", item.Scalar).Hintf("use it, or take it out of exports")
		}
	}
	for _, kind := range []struct{ section, prefix string }{
		{"guards", private}, {"let", private}, {"vars", private + "vars."}, {"actions", "actions." + private}, {"params", m.key + ".params."},
	} {
		for _, entry := range own.tree.Get(kind.section).Map() {
			name := strings.TrimSuffix(entry.Name(), "+")
			if m.exports[name] && kind.section != "params" || u.used[kind.prefix+name] || strings.Contains(name, ".") {
				continue
			}
			problem := report.Warnf(entry.Key.Pos, "%q is private to the module, and never used in it", name)
			problem.Hintf("export it, use it or remove it")
			if kind.section == "params" {
				problem.Message, problem.Hint = "the param "+name+" is never read", "use it in an expression, or remove it"
			} else if slices.ContainsFunc(m.chain[1:], func(base *sourceFile) bool { return base.tree.Get(kind.section).Key(name) != nil }) {
				problem.Hintf("it does not replace the base's %s, which is private: only exports can be overridden", name)
			}
		}
	}
	return report.Diagnostics()
}
