package flow

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
)

// fallback says which flows load on the built-ins of an earlier release. From a
// file with one of the names on, every built-in in a chain of `extends` has the
// frozen text. Nested flows are not affected: each has a chain of its own.
type fallback struct {
	release int
	names   []string
}

func (f fallback) releaseOf(name string) int {
	if slices.Contains(f.names, name) {
		return f.release
	}
	return 0
}

// settle does some work with the current built-ins. If they do not fit the
// person's files, it does the work again with as few frozen ones as will do. It
// returns the loading that counts, so the work must change nothing else.
func (l Loader) settle(work func(*loading)) *loading { return l.settleFrom(l.begin, work) }

func (l Loader) settleWith(config []address, work func(*loading)) *loading {
	return l.settleFrom(func() *loading { return l.beginWith(config...) }, work)
}

func (l Loader) settleFrom(begin func() *loading, work func(*loading)) *loading {
	try := func(f fallback) *loading {
		load := begin()
		load.fallback = f
		work(load)
		return load
	}
	current := try(fallback{})
	// An earlier text that does without the module would only hide a mistake in it.
	if len(current.suspects) == 0 || current.hasBrokenModule() {
		return current
	}
	var obstacles []Diagnostic
	for _, release := range l.releases() {
		widest := widen(current, release, try)
		// A flow with a mistake of its own may still fall back, but never to new errors.
		if load := narrow(widest, try); current.worseThan(load) && len(missingFrom(current.errors(), load.errors())) == 0 {
			return load
		}
		obstacles = append(obstacles, widest.errors()...)
	}
	if current.report.Errors() == 0 && len(obstacles) > 0 {
		current.reportLost(obstacles[0])
	}
	return current
}

// reportLost is for files that need both texts. Loading the current one would
// drop the person's rule in silence.
func (l *loading) reportLost(obstacle Diagnostic) {
	for _, lost := range l.lostOverrides {
		if !lost.Warning {
			l.report.Errorf(lost.Pos, "%s in the current built-in, and the earlier one cannot stand in: %s: %s", lost.Message, obstacle.Pos, obstacle.Message).
				Hintf("rewrite this for the current text, which `flowgate show` prints, or do without what is new")
		}
	}
}

// hasBrokenModule reports whether one of the person's modules has an error by itself.
func (l *loading) hasBrokenModule() bool {
	return slices.ContainsFunc(l.errors(), func(d Diagnostic) bool {
		if !isModuleFile(d.File) || isBuiltin(d.Pos) {
			return false
		}
		name, usable := strings.TrimSuffix(filepath.Base(d.File), extension), false
		for _, release := range append(l.releases(), 0) {
			alone := l.beginWith()
			alone.buildModule(alone.lookUpModule(name, l.origins(), release))
			usable = usable || alone.report.Errors() == 0
		}
		return !usable
	})
}

// widen freezes suspects until the problems are gone or no suspect is left. The
// person's own files come first, since they are nearly always enough.
func widen(load *loading, release int, try func(fallback) *loading) *loading {
	var frozen []suspect
	for {
		before := len(frozen)
		add := func(kind suspectKind) {
			for _, s := range load.suspects {
				if s.kind == kind && !slices.ContainsFunc(frozen, func(other suspect) bool { return other.name == s.name }) {
					frozen = append(frozen, s)
				}
			}
		}
		if add(ownFile); len(frozen) == before {
			add(builtinFile)
			add(nestedFlow)
		}
		if len(frozen) == before {
			return load
		}
		slices.SortStableFunc(frozen, func(a, b suspect) int { return cmp.Or(cmp.Compare(a.kind, b.kind), a.order-b.order) })
		next := fallback{release: release}
		for _, s := range frozen {
			next.names = append(next.names, s.name)
		}
		load = try(next)
	}
}

// narrow returns each flow to the current text unless that makes things worse,
// and has a warning ready for each flow that stays frozen.
func narrow(load *loading, try func(fallback) *loading) *loading {
	for {
		var warnings []Diagnostic
		names := load.fallback.names
		for _, name := range names {
			others := slices.DeleteFunc(slices.Clone(load.fallback.names), func(other string) bool { return other == name })
			if without := try(fallback{load.fallback.release, others}); without.worseThan(load) {
				warnings = append(warnings, fallbackWarning(name, missingFrom(load.problems(), without.problems())))
			} else {
				load = without
			}
		}
		if len(names) == len(load.fallback.names) {
			load.fallbackWarnings = warnings
			return load
		}
	}
}

func (l *loading) errors() []Diagnostic {
	return slices.DeleteFunc(l.report.Diagnostics(), func(d Diagnostic) bool { return d.Warning })
}

func (l *loading) problems() []Diagnostic { return append(l.errors(), l.lostOverrides...) }

func (l *loading) worseThan(other *loading) bool {
	if mine, theirs := len(l.errors()), len(other.errors()); mine != theirs {
		return mine > theirs
	}
	return len(l.lostOverrides) > len(other.lostOverrides)
}

// missingFrom lists the diagnostics of a list that are not among the known ones.
func missingFrom(known, list []Diagnostic) []Diagnostic {
	return slices.DeleteFunc(list, func(d Diagnostic) bool {
		return slices.ContainsFunc(known, func(other Diagnostic) bool { return other.Pos == d.Pos && other.Message == d.Message })
	})
}

// fallbackWarning stands at the first reason that the person can mend.
func fallbackWarning(name string, reasons []Diagnostic) Diagnostic {
	const mostShown = 5
	var warning Diagnostic
	var messages []string
	for _, reason := range reasons {
		if warning.File == "" || isBuiltin(warning.Pos) && !isBuiltin(reason.Pos) {
			warning = reason
		}
		if !slices.Contains(messages, reason.Message) {
			messages = append(messages, reason.Message)
		}
	}
	warning.Warning = true
	warning.Message = fmt.Sprintf("%s loads on an earlier release's built-in text, because with the current one: %s", name, text.List(messages, mostShown))
	warning.Hint = "it works as it did; to move on to the current text, remove or rewrite what is named here"
	if isBuiltin(warning.Pos) {
		warning.Hint = "it works as it did; to move on to the current text, replace your copies of built-in flows with flows that extend them"
	}
	return warning
}

func isBuiltin(pos Pos) bool { return strings.HasPrefix(pos.File, builtinPrefix) }

// isCurrent reports whether a place lies in a built-in that is not frozen.
func isCurrent(pos Pos) bool {
	return isBuiltin(pos) && !strings.HasPrefix(pos.File, builtinPrefix+releasedDir)
}

// suspect is a flow whose frozen text might mend a problem. Narrow lets go of
// suspects by kind and then by order, so that a fallback stays with the person's
// file where it can, and touches as few others as it can.
type suspect struct {
	name  string
	kind  suspectKind
	order int
}

type suspectKind int

const (
	builtinFile suspectKind = iota
	ownFile
	nestedFlow
)

// addSuspects is for a unit that has problems of its own.
func (u *unit) addSuspects() {
	for i, file := range u.chain {
		switch below := u.chain[i:]; {
		case !u.canFreeze(below) && (file.origin == FromBuiltin || !u.canFreezeModules()):
		case file.origin == FromBuiltin:
			u.suspects = append(u.suspects, suspect{file.name, builtinFile, len(below)})
		default:
			u.suspects = append(u.suspects, suspect{file.name, ownFile, -len(below)})
		}
	}
	for _, state := range u.flow.stateNames {
		if child := u.children[state]; child != nil && u.canFreeze(child.chain) {
			u.suspects = append(u.suspects, suspect{name: child.flow.Name, kind: nestedFlow})
		}
	}
}

// canFreeze reports whether the first built-in of a chain has a frozen text.
func (l *loading) canFreeze(chain []*sourceFile) bool {
	builtin := firstBuiltin(chain)
	return builtin != nil && slices.ContainsFunc(l.releases(), func(release int) bool { return l.builtin(builtin.name, release) != nil })
}

// canFreezeModules reports whether the flow uses a built-in module that has a frozen text.
func (u *unit) canFreezeModules() bool {
	for _, m := range u.modules {
		for _, release := range u.releases() {
			if file := firstBuiltin(m.chain); file != nil && u.lookUpModule(file.name, []Origin{FromBuiltin}, release).release > 0 {
				return true
			}
		}
	}
	return false
}

func firstBuiltin(chain []*sourceFile) *sourceFile {
	if i := slices.IndexFunc(chain, func(file *sourceFile) bool { return file.origin == FromBuiltin }); i >= 0 {
		return chain[i]
	}
	return nil
}

// builtin returns a built-in's file in a release, where 0 is the current one.
func (l *loading) builtin(name string, release int) *sourceFile {
	a := flowAddress(FromBuiltin, name)
	if release > 0 {
		a.path = releasePath(release, a.path)
	}
	file := l.file(a)
	if file != nil {
		file.name, file.request, file.release = name, name, release
	}
	return file
}

// frozen swaps a built-in for its text in a release, if it has one there.
func (l *loading) frozen(file *sourceFile, release int) *sourceFile {
	if file != nil && file.origin == FromBuiltin && release > 0 {
		if earlier := l.builtin(file.name, release); earlier != nil {
			return earlier
		}
	}
	return file
}

// releaseBelow is the release whose built-ins the last file of a chain extends.
func (l *loading) releaseBelow(chain []*sourceFile) (release int) {
	for _, file := range chain {
		if file.origin == FromBuiltin {
			release = file.release
		} else {
			release = max(release, l.fallback.releaseOf(file.name))
		}
	}
	return release
}

// fallbackNotes are the flow's lines for a receipt.
func (u *unit) fallbackNotes() []string {
	for _, file := range u.chain {
		if u.fallback.releaseOf(file.name) > 0 {
			return []string{fmt.Sprintf("%s runs on an earlier release's built-in text: see `flowgate validate`", file.name)}
		}
	}
	return nil
}

// checkHidden reports a built-in's call of a function or an action whose name an
// embedder has taken for something else. The built-in then falls back on a text
// from before that name.
func (u *unit) checkHidden(name string, pos Pos) {
	i := slices.IndexFunc(u.chain, func(file *sourceFile) bool { return u.label(file.address) == pos.File })
	if isModuleFile(pos.File) {
		i = 0
	}
	if isCurrent(pos) && i >= 0 && u.canFreeze(u.chain[i:]) {
		u.report.Errorf(pos, "this built-in needs flowgate's own %s, which the program replaces", name)
	}
}
