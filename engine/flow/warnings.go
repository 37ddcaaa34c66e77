package flow

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/placeholder"
	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// levels yields the flow's own level, as "", and then each state's.
func (u *unit) levels(yield func(string, *Level) bool) {
	if !yield("", &u.flow.Level) {
		return
	}
	for _, name := range u.flow.stateNames {
		if !yield(name, &u.flow.State(name).Level) {
			return
		}
	}
}

// mayBeMeant reports whether a part that could not be read may refer to a name:
// it is written more than once, or a slip comes close to it.
func (u *unit) mayBeMeant(name string) bool {
	if u.words == nil {
		u.words = map[string]int{}
		for _, file := range u.chain {
			for word := range strings.FieldsFuncSeq(text.Decode(file.data), endsWord) {
				u.words[word]++
			}
		}
	}
	return u.words[name] != 1 || u.report.Crowded() || u.report.Suggests(name)
}

func (u *unit) handledEvents() map[string]bool {
	handled := map[string]bool{}
	for _, level := range u.levels {
		for _, handler := range level.On {
			handled[handler.Event] = true
		}
	}
	return handled
}

func (u *unit) warnGraph() {
	// A state that only a shadowed transition leads to has had its warning.
	explained := map[string]bool{}
	for name, level := range u.levels {
		for _, handler := range append(slices.Clip(level.On), Handler{Transitions: level.Always}) {
			if !u.misread[name] {
				u.warnShadowed(handler.Transitions, explained)
			}
		}
	}
	if u.flow.Initial == "" {
		return
	}
	reached := u.walkAround("").arrival
	var inherited []string
	for _, name := range u.flow.stateNames {
		_, ok := reached[name]
		switch pos := u.flow.State(name).Pos; {
		case ok || explained[name] || len(u.misread) > 0 && u.mayBeMeant(name):
		case pos.File == u.flow.Pos.File:
			u.report.Warnf(pos, "the state %q cannot be reached from %s", name, u.flow.Initial).Hintf("add a transition to it, or remove it")
		default:
			inherited = append(inherited, name)
		}
	}
	if len(inherited) > 0 {
		u.report.Warnf(u.tree.Get("extends").Pos, "%s of the base flow cannot be reached: %s", text.Count(len(inherited), "state"), text.List(inherited, 10)).
			Hintf("if that is meant, remove each, as in states: { %s: null }", inherited[0])
	}
}

func (u *unit) warnShadowed(transitions []Transition, targets map[string]bool) {
	taken := map[string]Transition{}
	for _, transition := range transitions {
		condition := strings.Join(strings.Fields(transition.If.Text), " ")
		if transition.Unconditional() {
			condition = ""
		}
		earlier, shadowed := taken[""]
		why := "has no condition"
		if !shadowed {
			earlier, shadowed = taken[condition]
			why = "has the same condition"
		}
		if !shadowed {
			taken[condition] = transition
			continue
		}
		place := fmt.Sprintf("on line %d", earlier.Pos.Line)
		if earlier.Pos.File != transition.Pos.File {
			place = "at " + earlier.Pos.String()
		}
		targets[transition.To] = true
		u.report.Warnf(transition.Pos, "this transition is never taken: the one %s comes first and %s", place, why).
			Hintf("the first transition whose if holds is taken, so put the narrower one first")
	}
}

func (u *unit) warnCommands() {
	// A flow that looks into the config knows that a command may be missing.
	if slices.ContainsFunc(u.calls, func(call callSite) bool {
		return len(call.Args) > 0 && strings.HasPrefix(call.Args[0].Text, strings.TrimSuffix(configFile, extension))
	}) {
		return
	}
	for _, call := range u.calls {
		if call.function.Needs != NeedsCommand || len(call.Args) == 0 || !call.Args[0].Known {
			continue
		}
		u.warnCommand(call.Args[0].Text, call.argumentPos(0))
	}
}

// warnCommandsIn checks what is given to a param that is declared with
// `names: commands`. A computed value is not known before the run.
func (l *loading) warnCommandsIn(given, declaration *yamltree.Node) {
	if declaration.Get("names") == nil || given == nil || hasPlaceholder(given) || isByCase(given) {
		return
	}
	for _, item := range given.List() {
		listed, _ := List.convert(item.Data())
		for _, name := range dynamic.Texts(listed) {
			l.warnCommand(name, item.Pos)
		}
	}
}

func (l *loading) warnCommand(name string, pos Pos) {
	if _, configured := l.config.Commands[name]; configured || isBuiltin(pos) {
		return
	}
	problem := l.report.Warnf(pos, "the config has no command %q", name)
	if nearest := text.Nearest(name, slices.Sorted(maps.Keys(l.config.Commands))); nearest != "" {
		problem.Hintf("did you mean %q?", nearest)
	} else {
		problem.Hintf("add it to %s: commands: { %s: ... }", configFile, name)
	}
}

// warnOverrides finds a name that one of the person's files defines and reads as
// if it were its own, while the flow that it extends has it and relies on it.
func (u *unit) warnOverrides() {
	for i, file := range u.chain {
		if file.origin == FromBuiltin {
			continue
		}
		inherits := func(name string) bool {
			return slices.ContainsFunc(u.chain[i+1:], func(base *sourceFile) bool { return declares(base.tree, "let", name) })
		}
		overrides := func(name string) bool {
			return slices.ContainsFunc(nameSections(), func(section string) bool {
				return declares(file.tree, section, name) &&
					slices.ContainsFunc(u.chain[i+1:], func(base *sourceFile) bool { return declares(base.tree, section, name) })
			})
		}
		meant := map[string]bool{}
		for _, item := range file.tree.Get("overrides").List() {
			if meant[item.Text()] = true; item.IsScalar() && !overrides(item.Scalar) {
				item.Warnf("this file overrides nothing inherited called %q", item.Scalar).Hintf("remove it from overrides")
			}
		}
		own := expandFlow(file.tree)
		for _, section := range []string{"let", "guards"} {
			for _, entry := range own.Get(section).Map() {
				name, body := entry.Name(), entry.Value
				if section == "guards" {
					body = body.Get("expr")
				}
				reads := func(file *sourceFile) bool { return u.readers[[2]string{name, u.label(file.address)}] }
				base := slices.IndexFunc(u.chain[i+1:], reads)
				if base < 0 || body == nil || meant[name] || !reads(file) || !isName(name, "") || !inherits(name) || u.readsSuper(body) {
					continue
				}
				entry.Key.Warnf("%s replaces a name that %s relies on", name, u.chain[i+1+base].name).
					Hintf("if it is your own, rename it; to build on the inherited one, use %s; to replace it, add overrides: [%s]", names.Super, name)
			}
		}
	}
}

// warnStandingHooks finds a check on a hook in an overlay of a base that has rules
// and no process. It is meant to hold always, and a state that moves skips it.
func (u *unit) warnStandingHooks() {
	own := u.chain[0]
	if len(u.flow.Rules) == 0 || textOf(own.tree.Get("extends")).Text != own.name || u.flow.State(u.flow.Initial) == nil || u.flow.State(u.flow.Initial).Final == "" {
		return
	}
	for _, entry := range own.tree.Get("on").Map() {
		if strings.HasPrefix(entry.Name(), HookPrefix) {
			entry.Key.Warnf("a state that moves on %s comes first, so this does not always hold", entry.Name()).
				Hintf("write it under `rules`, here or in %s", RulesFile)
		}
	}
}

// warnStandingNames finds a flow's change to a set of rules that the standing rules include too.
func (u *unit) warnStandingNames(standing []*sourceFile) {
	for _, set := range standing {
		if !slices.ContainsFunc(u.ruleSets, func(own *sourceFile) bool { return own.address == set.address }) {
			continue
		}
		for _, section := range []string{"let", "guards", "rules"} {
			for _, entry := range u.chain[0].tree.Get(section).Map() {
				if set.tree.Get(section).Key(entry.Name()) != nil {
					entry.Key.Warnf("the standing rules include %s, and this does not change it there", u.label(set.address)).Hintf("move it to %s", RulesFile)
				}
			}
		}
	}
}

// warnPlaceholders finds a flow's placeholder in a command of the config, which
// the shell would get as it is. Braces for another program's templates pass.
func (l *loading) warnPlaceholders() {
	for _, command := range l.config.tree.Get("commands").Map() {
		for _, line := range command.Value.List() {
			if !line.IsScalar() {
				line = line.Get("run")
			}
			parts, _ := placeholder.Split(textOf(line).Text) // an unclosed one is no placeholder
			for _, part := range parts {
				if !part.IsExpr {
					continue
				}
				e, _ := l.expressionChecker().Parse(part.Text)
				if e != nil && (len(e.Calls) > 0 || slices.ContainsFunc(e.Reads, func(read exprcheck.Read) bool { return len(read.Path) > 1 && isRoot(read.Path[0]) })) {
					l.report.Warnf(line.PosAt(part.Offset), "a command of the config takes no placeholders: the shell gets {{ %s }} as it is", text.Line(part.Text, 60)).
						Hintf("use a flow's run action, which fills them in")
				}
			}
		}
	}
}
