package flow

import (
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// maxInlined limits the actions that named lists give to one flow. Lists that
// name each other could otherwise double them at each step.
const maxInlined = 100_000

// actionList is an entry of `actions`.
type actionList struct {
	// parts has more than one where a module's file appends to its base's list.
	parts []scoped
	// calls are known once the list has been used.
	calls []ActionCall
	used  bool
}

func (u *unit) readLists(node *yamltree.Node, in names.Scope, keyOf func(name string) string) {
	for _, entry := range node.Map() {
		name, appends := strings.CutSuffix(entry.Name(), "+")
		list, old := &actionList{}, u.lists[keyOf(name)]
		switch {
		case strings.Contains(name, "."):
			entry.Key.Errorf("a module's list of actions cannot be changed from outside").Hintf("name it in a list of your own, or extend the module")
			continue
		case !checkName(entry.Key.AsText(name), "a list of actions", ""):
			continue
		case appends && old == nil:
			entry.Key.Errorf("there is no inherited list %q to append to", name).Hintf("drop the +")
		case appends:
			list.parts = old.parts
		}
		list.parts = append(list.parts, scoped{entry.Value, in})
		u.lists[keyOf(name)] = list
	}
}

// inline gives the actions of the list that an item names. They are checked for
// each place, since what they may read depends on the event.
func (u *unit) inline(item *yamltree.Node, at site) []ActionCall {
	key, list, found := names.Find(at.scope, item.Scalar, func(key string) (*actionList, bool) { return u.lists[key], u.lists[key] != nil })
	if !found {
		u.noSuchList(item, at.scope)
		return nil
	}
	if first := slices.Index(u.inlining, key); first >= 0 {
		item.Errorf("lists of actions name each other in a cycle: %s", arrows(written(u.inlining[first:]), item.Scalar))
		return nil
	}
	if u.inlined > maxInlined {
		return nil
	}
	if u.inlined += len(list.calls) + 1; u.inlined > maxInlined || len(u.inlining) >= maxNesting {
		item.Errorf("lists of actions give more than the limit of %d actions, or are nested deeper than %d", maxInlined, maxNesting)
		u.inlined = maxInlined + 1
		return nil
	}
	u.used["actions."+key] = true
	u.noteModule(item.Scalar, at.scope)
	return u.readList(key, at)
}

func (u *unit) readList(key string, at site) []ActionCall {
	list, rereading := u.lists[key], u.rereading
	u.inlining, u.rereading = append(u.inlining, key), list.used
	var calls []ActionCall
	for _, part := range list.parts {
		at.scope = part.scope
		calls = append(calls, u.readActions(part.node, at)...)
	}
	if u.inlining, u.rereading = u.inlining[:len(u.inlining)-1], rereading; !list.used {
		list.calls, list.used = calls, true
	}
	return list.calls
}

// checkLists checks the wanted lists that nothing has named, as if for any event.
func (u *unit) checkLists(wanted func(key string) bool) {
	for _, key := range slices.Sorted(maps.Keys(u.lists)) {
		if !u.lists[key].used && wanted(key) {
			u.readList(key, site{data: &eventData{}})
		}
	}
}

func (u *unit) noSuchList(item *yamltree.Node, in names.Scope) {
	alias, name, dotted := strings.Cut(item.Scalar, ".")
	if dotted && u.isUnreadable(in, alias) {
		return
	}
	var choices []string
	for _, key := range slices.Sorted(maps.Keys(u.lists)) {
		for _, prefix := range in.Prefixes() {
			if choice, inScope := strings.CutPrefix(key, prefix); inScope && isName(choice, ".") {
				choices = append(choices, choice)
			}
		}
	}
	switch problem := item.Errorf("no list of actions named %q", item.Scalar); {
	case u.Library.Action(item.Scalar) != nil:
		problem.Hintf("the action needs its argument, as in %s: ...", item.Scalar)
	case u.lists[in.Own()+alias+":"+name] != nil:
		problem.Hintf("the module does not export it")
	default:
		problem.Hintf("declare it under actions, or write an action such as say: TEXT")
		problem.Suggest(item.Scalar, choices)
	}
}
