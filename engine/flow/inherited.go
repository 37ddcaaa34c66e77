package flow

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// nameSections are the keys of a flow under which it declares names.
func nameSections() []string {
	return []string{"params", "vars", "use", "let", "guards", "actions", "events", "states"}
}

// shipped is a built-in of a release, merged with the built-ins that it extends
// and with none of the person's files. It is nil where there is none.
func (l *loading) shipped(name string, release int) *yamltree.Node {
	var trees []*yamltree.Node
	for len(trees) < maxNesting && isName(name, "-.") {
		file := l.builtin(name, release)
		if file == nil || !file.tree.Is(yamltree.Map) {
			return nil
		}
		trees, name = append(trees, overlay(l.flowWithIncluded(nil, file), expandFlow(file.tree))), textOf(file.tree.Get("extends")).Text
	}
	var merged *yamltree.Node
	for _, tree := range slices.Backward(trees) {
		merged = overlay(merged, tree)
	}
	return merged
}

// checkOverrides notes each part of the person's flow that overrides something
// which the built-in had in an earlier release, and which the base lacks or has
// in another shape. Such a flow loads, but the override has lost its effect.
func (l *loading) checkOverrides(own, base *yamltree.Node, builtin string) {
	for _, release := range l.releases() {
		earlier := l.shipped(builtin, release)
		for _, section := range nameSections() {
			if !own.Get(section).Is(yamltree.Map) {
				continue
			}
			for _, entry := range own.Get(section).Entries {
				l.compareName(section, entry, own, earlier, base, builtin)
			}
		}
		l.compareLevel("", own, earlier, base)
		l.compareDenied(own, earlier, base)
		for _, state := range own.Get("states").Keys() {
			if now := base.Get("states").Get(state); now != nil {
				l.compareLevel("states."+state+".", own.Get("states").Get(state), earlier.Get("states").Get(state), now)
			}
		}
	}
}

// compareName also finds the reverse: a name that the file declares and uses as
// its own, and that the built-in has taken since.
func (l *loading) compareName(section string, entry yamltree.Entry, own, earlier, base *yamltree.Node, builtin string) {
	name, used := entry.Name(), map[string]bool{}
	for _, part := range own.Entries {
		if part.Name() != section {
			addWords(used, part.Value)
			continue
		}
		for _, other := range part.Value.Entries {
			if other.Name() != name {
				addWords(used, other.Value)
			}
		}
	}
	before := len(l.lostOverrides)
	l.compareEntry(section+".", entry, earlier.Get(section), base.Get(section))

	body := map[string]bool{}
	addWords(body, entry.Value)
	meant := body[names.Super] || slices.ContainsFunc(own.Get("overrides").List(), func(item *yamltree.Node) bool { return item.Scalar == name })
	if used[name] && !meant && earlier != nil && !declares(earlier, section, name) && declares(base, section, name) && declares(l.shipped(builtin, 0), section, name) {
		l.lostOverrides = append(l.lostOverrides, Diagnostic{
			Pos: entry.Key.Pos, Message: fmt.Sprintf("%s.%s is also the built-in's (list it in `overrides` if that is meant)", section, name),
		})
	}
	if len(l.lostOverrides) > before {
		// A name that the file itself uses has an effect on any text.
		l.lostOverrides[before].Warning = used[name]
	}
}

// compareDenied finds a file that loosens the commands which a built-in denied
// in a list, and now denies by rules. Another flow's own list only adds to those.
func (l *loading) compareDenied(own, earlier, now *yamltree.Node) {
	deny := own.Get("deny")
	list := deny.Get("shell")
	isOverlay := path.Base(own.Pos.File) == textOf(own.Get("extends")).Text+extension
	loosens := deny.Is(yamltree.Null) || list.Is(yamltree.Null) || list.Is(yamltree.List) && len(list.Items) == 0 || list != nil && isOverlay
	if loosens && earlier.Get("deny").Get("shell") != nil && now.Get("deny").Get("shell") == nil {
		l.lostOverrides = append(l.lostOverrides, Diagnostic{Pos: own.Key("deny").Pos, Message: "deny.shell has become `rules`"})
	}
}

func (l *loading) compareLevel(path string, own, earlier, now *yamltree.Node) {
	l.compareEntries(path+"on.", own.Get("on"), earlier.Get("on"), now.Get("on"))
	for _, key := range []string{"always", "always+"} {
		if own.Key(key) != nil {
			l.compareEntry(path, yamltree.Entry{Key: own.Key(key), Value: own.Get(key)}, earlier, now)
		}
	}
}

func (l *loading) compareEntries(path string, own, earlier, now *yamltree.Node) {
	if own != nil {
		for _, entry := range own.Entries {
			l.compareEntry(path, entry, earlier, now)
		}
	}
}

func (l *loading) compareEntry(path string, entry yamltree.Entry, earlier, now *yamltree.Node) {
	name, appends := strings.CutSuffix(entry.Name(), "+")
	lost := Diagnostic{Pos: entry.Key.Pos}
	switch was, is := earlier.Get(name), now.Get(name); {
	case was == nil:
		return
	// An override of a module's export still meets the module, or is an error.
	case is == nil && strings.Contains(name, ".") && (path == "let." || path == "guards."):
		return
	case is == nil:
		lost.Message = fmt.Sprintf("%s%s is gone", path, name)
	// A map merges into a map, and replaces anything else.
	case !appends && path != "let." && entry.Value.Is(yamltree.Map) && !onlyAppends(entry.Value) && was.Is(yamltree.Map) != is.Is(yamltree.Map):
		lost.Message = fmt.Sprintf("%s%s has another shape", path, name)
	default:
		return
	}
	l.lostOverrides = append(l.lostOverrides, lost)
}

// onlyAppends reports whether a transition does nothing but add conditions or
// actions, which it does to a list of transitions as well as to one.
func onlyAppends(transition *yamltree.Node) bool {
	return len(transition.Entries) > 0 && !slices.ContainsFunc(transition.Keys(), func(key string) bool { return key != "require+" && key != "do+" })
}

// withNewNames fits a current built-in onto a base that stands in for the one it
// was written for: the person's copy, or a frozen text. The base gains those of
// the newer names that the chain's current built-ins mention.
func (l *loading) withNewNames(base *yamltree.Node, name string, chain []*sourceFile) *yamltree.Node {
	releases := l.releases()
	if len(releases) == 0 || slices.ContainsFunc(chain, func(file *sourceFile) bool { return file.address == flowAddress(FromBuiltin, name) }) {
		return base
	}
	current, first := l.shipped(name, 0), l.shipped(name, releases[len(releases)-1])
	mentioned := map[string]bool{}
	for _, file := range chain {
		if file.isCurrent() {
			addWords(mentioned, file.tree)
		}
	}
	for grown := true; grown; {
		grown = false
		for _, section := range nameSections() {
			for _, key := range current.Get(section).Keys() {
				// An override such as commits.tidy comes with its module.
				word, _, _ := strings.Cut(key, ".")
				if section == "events" {
					word = key
				}
				if !mentioned[word] || declares(base, section, key) || declares(first, section, key) {
					continue
				}
				all := current.Get(section)
				addWords(mentioned, all.Get(key))
				added := under(section, all.AsMap(yamltree.Entry{Key: all.Key(key), Value: all.Get(key)}))
				base, grown = base.AsMap(overlay(base, added).Entries...), true
			}
		}
	}
	return base
}

// declares takes named values and guards as one, since they share their names.
func declares(flow *yamltree.Node, section, name string) bool {
	if section == "let" || section == "guards" {
		return flow.Get("let").Key(name) != nil || flow.Get("guards").Key(name) != nil
	}
	return flow.Get(section).Key(name) != nil
}

func addWords(words map[string]bool, node *yamltree.Node) {
	for word := range strings.FieldsFuncSeq(node.Scalar, endsWord) {
		words[word] = true
	}
	for _, item := range node.Items {
		addWords(words, item)
	}
	for _, entry := range node.Entries {
		addWords(words, entry.Key)
		addWords(words, entry.Value)
	}
}

func endsWord(r rune) bool { return r != '-' && !isName(string(r), "") }
