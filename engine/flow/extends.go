package flow

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// merged returns a flow's tree with all that it extends merged in and its
// shorthands expanded, and the files of that chain, its own first. The tree is
// nil when part of it cannot be read.
func (l *loading) merged(file *sourceFile, extenders []*sourceFile) (*yamltree.Node, []*sourceFile) {
	chain := append(slices.Clone(extenders), file)
	if !file.tree.Is(yamltree.Map) {
		file.tree.Expected("a flow (a map)")
		return nil, chain
	}
	if !file.tree.Version() {
		return nil, chain
	}
	own, extends := withoutKeys(expandFlow(file.tree), "include"), file.tree.Get("extends")
	if extends == nil {
		if sets := l.flowWithIncluded(nil, file); sets != nil {
			return overlay(withoutRestated(l.withReplaced(sets, own), own), own), chain
		}
		return own, chain
	}
	among := l.origins()
	if extends.Scalar == file.name && file.address == flowAddress(file.origin, file.name) {
		among = l.originsAfter(file.origin)
	}
	baseFile := l.frozen(l.referred(extends, among), l.releaseBelow(chain))
	if first := slices.Index(chain, baseFile); first >= 0 {
		var cycle []string
		for _, link := range chain[first:] {
			cycle = append(cycle, link.name)
		}
		extends.Errorf("flows extend each other in a cycle: %s", arrows(cycle, baseFile.name)).Hintf("move what they share into a flow that extends none of them")
		return nil, chain
	}
	if baseFile == nil {
		return nil, chain
	}
	if len(chain) >= maxNesting {
		extends.Errorf("the chain of extends is longer than the limit of %d flows", maxNesting)
		return nil, chain
	}
	base, chain := l.merged(baseFile, chain)
	if base == nil {
		return nil, chain
	}
	if file.isCurrent() {
		base = l.withNewNames(base, baseFile.name, chain)
	} else if builtin := firstBuiltin(chain[len(extenders):]); builtin != nil && file.origin != FromBuiltin {
		l.checkOverrides(own, base, builtin.name)
	}
	base = l.flowWithIncluded(base, file)
	return extend(withoutRestated(l.withReplaced(base, own), own), own), chain
}

// withReplaced sets aside, as NAME^, each named value and guard of a base that
// another flow's entry reads as `super`, so that the two do not merge.
func (l *loading) withReplaced(base, own *yamltree.Node) *yamltree.Node {
	if declares(base, "let", names.Super) || declares(own, "let", names.Super) {
		return base
	}
	return rewrite(base, func(section string, inherited *yamltree.Node) *yamltree.Node {
		if section != "let" && section != "guards" || !inherited.Is(yamltree.Map) || own.Get(section) == nil {
			return inherited
		}
		var entries []yamltree.Entry
		for _, entry := range inherited.Entries {
			name := strings.TrimRight(entry.Name(), replacedMark)
			body := own.Get(section).Get(name)
			if body.Is(yamltree.Null) && name != entry.Name() {
				continue
			}
			if section == "guards" {
				body = body.Get("expr")
			}
			if l.readsSuper(body) {
				entry.Key = entry.Key.AsText(entry.Name() + replacedMark)
			}
			entries = append(entries, entry)
		}
		return inherited.AsMap(entries...)
	})
}

// extend merges one flow into another, whose name is its own and whose
// invariants always stay.
func extend(base, own *yamltree.Node) *yamltree.Node {
	var entries []yamltree.Entry
	for _, entry := range own.Entries {
		if entry.Name() == "invariants" {
			if entry.Value.Is(yamltree.Null) {
				entry.Key.Errorf("the invariants of the base flow cannot be removed").Hintf("to be free of them, copy the flow with `flowgate eject` instead of extending it")
				continue
			}
			entry.Key = entry.Key.AsText("invariants+")
		}
		entries = append(entries, entry)
	}
	return overlay(withoutKeys(base, "name"), own.AsMap(entries...))
}

// overlay merges maps by key: null removes, `key+` appends to a list, and
// anything else replaces. The base may be nil.
func overlay(base, over *yamltree.Node) *yamltree.Node {
	if !over.Is(yamltree.Map) {
		return over
	}
	var entries []yamltree.Entry
	if base.Is(yamltree.Map) {
		entries = slices.Clone(base.Entries)
	}
	index := make(map[string]int, len(entries))
	for i, entry := range entries {
		index[entry.Name()] = i
	}
	for _, entry := range over.Entries {
		name, appends := strings.CutSuffix(entry.Name(), "+")
		at, inherited := index[name]
		if !inherited {
			at, index[name] = len(entries), len(entries)
			entries = append(entries, yamltree.Entry{})
		}
		old, value := entries[at].Value, entry.Value
		switch {
		case appends && slices.Contains([]string{"instructions", "remind", "description", "progress", "message"}, name) && old.IsScalar():
			entry.Key.Errorf("+ appends to a list, and %s is a text", name).Hintf("write the whole text; `flowgate show` prints the inherited one")
		case appends:
			value = value.AsList(slices.Concat(old.List(), value.List())...)
		// A key with nothing after it is a slip, not a removal.
		case value.Is(yamltree.Null) && value.Scalar != "":
			if !inherited {
				entry.Key.Warnf("there is no %q here to remove", name).Suggest(name, base.Keys())
			}
			value = nil
		case value.Key("all+") != nil && old != nil && old.Key("all") == nil:
			value.Key("all+").Errorf("+ appends to a list, and the inherited %s is not joined from parts", name).Hintf("write the whole text; `flowgate show` prints the inherited one")
			value = old
		case old.Is(yamltree.List) && (value.Key("require+") != nil || value.Key("do+") != nil):
			value = addToEach(old, value)
		default:
			value = overlay(old, value)
		}
		entries[at] = yamltree.Entry{Key: entry.Key.AsText(name), Value: value}
	}
	return over.AsMap(slices.DeleteFunc(entries, func(entry yamltree.Entry) bool { return entry.Value == nil })...)
}

// addToEach appends conditions or actions to each of a list's transitions that
// moves or can refuse. The others only watch the event go by.
func addToEach(transitions, addition *yamltree.Node) *yamltree.Node {
	for _, entry := range addition.Entries {
		if entry.Name() != "require+" && entry.Name() != "do+" {
			entry.Key.Errorf("the inherited transitions are a list, and only require+ and do+ can be added to each").
				Hintf("remove %s, or write the whole list; `flowgate show` prints the inherited one", entry.Name())
			return transitions
		}
	}
	items, added := slices.Clone(transitions.Items), false
	for i, item := range items {
		if item.Get("to") != nil || item.Get("require") != nil {
			items[i], added = item.AsMap(overlay(item, addition).Entries...), true
		}
	}
	if !added {
		addition.Errorf("none of the inherited transitions moves or has a require, so there is nothing to add to").Hintf("write the whole list, or append a transition with + after the event's name")
	}
	return transitions.AsList(items...)
}

// rewrite copies a map with each value passed through a function, which gets
// the key without any "+". Anything but a map is left for its reader to report.
func rewrite(node *yamltree.Node, change func(key string, value *yamltree.Node) *yamltree.Node) *yamltree.Node {
	if !node.Is(yamltree.Map) {
		return node
	}
	entries := slices.Clone(node.Entries)
	for i, entry := range entries {
		entries[i].Value = change(strings.TrimSuffix(entry.Name(), "+"), entry.Value)
	}
	return node.AsMap(entries...)
}

func rewriteAll(node *yamltree.Node, change func(*yamltree.Node) *yamltree.Node) *yamltree.Node {
	return rewrite(node, func(_ string, value *yamltree.Node) *yamltree.Node { return change(value) })
}

func under(key string, value *yamltree.Node) *yamltree.Node {
	return value.AsMap(yamltree.Entry{Key: value.AsText(key), Value: value})
}

// scalarsUnder writes out each value of a map that is a bare scalar as {key: value}.
func scalarsUnder(key string, entries *yamltree.Node) *yamltree.Node {
	return rewriteAll(entries, func(value *yamltree.Node) *yamltree.Node {
		if value.IsScalar() {
			return under(key, value)
		}
		return value
	})
}

// expandFlow writes out the shorthands, so that both forms merge alike.
func expandFlow(flow *yamltree.Node) *yamltree.Node {
	return rewrite(flow, func(key string, value *yamltree.Node) *yamltree.Node {
		switch key {
		case "params", "vars":
			return expandDeclarations(value)
		case "guards":
			return scalarsUnder("expr", value)
		case "let":
			// As a map, { text: ... } would merge with the parts that it replaces.
			return rewriteAll(value, func(named *yamltree.Node) *yamltree.Node {
				if isCase(named) {
					return named.AsList(named)
				}
				return named
			})
		case "use":
			return scalarsUnder("module", value)
		case "actions":
			return rewriteAll(value, func(list *yamltree.Node) *yamltree.Node { return expandKey("do", list) })
		case "rules":
			// A section whose rules are all commented out is empty.
			if value.Is(yamltree.Null) && value.Scalar == "" {
				return value.AsMap()
			}
			return rewriteAll(value, func(rule *yamltree.Node) *yamltree.Node {
				return rewrite(rule, func(key string, value *yamltree.Node) *yamltree.Node {
					if key == "do" {
						return expandKey(key, value)
					}
					return value
				})
			})
		case "events":
			return rewriteAll(value, func(event *yamltree.Node) *yamltree.Node { return rewrite(event, expandKey) })
		case "states":
			return rewriteAll(value, func(state *yamltree.Node) *yamltree.Node { return rewrite(state, expandKey) })
		}
		return expandKey(key, value)
	})
}

func expandKey(key string, value *yamltree.Node) *yamltree.Node {
	switch key {
	case "data":
		return expandDeclarations(value)
	case "on":
		return rewriteAll(expandEvents(value), expandTransitions)
	case "always":
		return expandTransitions(value)
	case "do", "enter":
		// As maps, two lone actions would merge into one with two names.
		if value.Is(yamltree.Map) {
			return value.AsList(value)
		}
	}
	return value
}

// expandEvents gives each event of a key such as "hook.stop or check" an entry of its own.
func expandEvents(on *yamltree.Node) *yamltree.Node {
	const or = " or "
	if !on.Is(yamltree.Map) || !slices.ContainsFunc(on.Keys(), func(key string) bool { return strings.Contains(key, or) }) {
		return on
	}
	var entries []yamltree.Entry
	seen := map[string]bool{}
	for _, entry := range on.Entries {
		events := strings.TrimSuffix(entry.Name(), "+")
		for event := range strings.SplitSeq(events, or) {
			key := strings.TrimSpace(event) + entry.Name()[len(events):]
			if seen[key] {
				entry.Key.Errorf("the event %q is named twice here", key).Hintf("list all its transitions under one key")
				continue
			}
			seen[key], entries = true, append(entries, yamltree.Entry{Key: entry.Key.AsText(key), Value: entry.Value})
		}
	}
	return on.AsMap(entries...)
}

// expandDeclarations lets a bare default replace an inherited one without
// dropping the type and the values. With `key+` it is the default that grows.
func expandDeclarations(node *yamltree.Node) *yamltree.Node {
	if !node.Is(yamltree.Map) {
		return node
	}
	entries := slices.Clone(node.Entries)
	for i, entry := range entries {
		if !entry.Value.IsScalar() && !entry.Value.Is(yamltree.List) {
			continue
		}
		if name, appends := strings.CutSuffix(entry.Name(), "+"); appends {
			entries[i] = yamltree.Entry{Key: entry.Key.AsText(name), Value: under("default+", entry.Value)}
		} else {
			entries[i].Value = under("default", entry.Value)
		}
	}
	return node.AsMap(entries...)
}

func expandTransitions(node *yamltree.Node) *yamltree.Node {
	one := func(transition *yamltree.Node) *yamltree.Node {
		if transition.IsScalar() {
			return under("to", transition)
		}
		return rewrite(transition, expandKey)
	}
	if !node.Is(yamltree.List) {
		return one(node)
	}
	items := make([]*yamltree.Node, len(node.Items))
	for i, item := range node.Items {
		items[i] = one(item)
	}
	return node.AsList(items...)
}
