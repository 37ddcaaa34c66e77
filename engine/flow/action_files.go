package flow

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/yamltree"
)

// ActionFile is a file of a project that can have flowgate run a shell line or change a
// file. The person's allowance covers these, and lapses when a Sum changes.
type ActionFile struct {
	Name string
	// Lines are the shell lines that are written out in it, and its other actions that change something.
	Lines []string
	// Sum is the same for two texts that would do the same things.
	Sum string
}

// ActionFiles lists what the project and its packs can have flowgate run or write, apart from
// the config's commands. A line may be computed from any name in any of the flows,
// so they count whole, unless none of them runs anything. Rules that run nothing never count.
func (l Loader) ActionFiles() []ActionFile {
	load := l.begin()
	load.buildRules(load.stacked("rules.yaml"))
	for _, origin := range append(slices.Clone(load.packs), FromProject) {
		for _, folder := range []address{flowFolder(origin), moduleFolder(origin)} {
			for _, name := range load.fileNames(folder) {
				if stem, isYAML := strings.CutSuffix(name, extension); isYAML && load.file(address{origin, folder.path + "/" + name}) != nil && folder == flowFolder(origin) {
					building(stem)(load) // It may extend or include a file that lies elsewhere.
				}
			}
		}
	}
	if load.config.Default != "" {
		building(load.config.Default)(load)
	}
	files, runs := map[string]ActionFile{}, false
	for a, file := range load.files {
		if file == nil || file.tree == nil || a.origin == FromBuiltin || a.origin == FromUser {
			continue
		}
		tree := l.withoutIdleRules(file.tree)
		if slices.Contains(load.configFiles(), a) {
			// A param may be a shell line.
			if tree = file.tree.Get("params"); len(tree.Keys()) == 0 {
				continue
			}
			runs = true
		}
		found := ActionFile{Name: load.label(a)}
		content := sha256.New()
		l.readActions(&found, tree, content, false)
		if found.Sum = hex.EncodeToString(content.Sum(nil)); len(tree.Keys()) > 0 {
			files[found.Name], runs = found, runs || l.mayAct(tree)
		}
	}
	if !runs {
		return nil
	}
	return slices.SortedFunc(maps.Values(files), func(a, b ActionFile) int { return strings.Compare(a.Name, b.Name) })
}

func (l Loader) withoutIdleRules(tree *yamltree.Node) *yamltree.Node {
	if !tree.Is(yamltree.Map) {
		return tree
	}
	var kept []yamltree.Entry
	for _, entry := range withoutKeys(tree, "version", "description", "include").Entries {
		if entry.Name() == "rules" && entry.Value.Is(yamltree.Map) {
			entry.Value = entry.Value.AsMap(slices.DeleteFunc(slices.Clone(entry.Value.Entries), func(rule yamltree.Entry) bool { return !l.mayAct(rule.Value) })...)
		}
		if entry.Name() != "rules" || len(entry.Value.Keys()) > 0 {
			kept = append(kept, entry)
		}
	}
	return tree.AsMap(kept...)
}

// isPolicy tells where `write` is a list of paths, and no action. A list of
// actions may have such a name too, but is a list, or has a map under `write`.
func isPolicy(entry yamltree.Entry) bool {
	isList := func(list yamltree.Entry) bool {
		return slices.Contains([]string{"write", "shell", "tools", "once", "read", "add"}, strings.TrimSuffix(list.Name(), "+")) && !list.Value.Is(yamltree.Map)
	}
	return slices.Contains([]string{"allow", "deny", "confirm"}, strings.TrimSuffix(entry.Name(), "+")) && entry.Value.Is(yamltree.Map) &&
		!slices.ContainsFunc(entry.Value.Entries, func(list yamltree.Entry) bool { return !isList(list) })
}

func (l Loader) isOutward(name string) bool {
	action := l.Library.Action(name)
	return action != nil && action.Outward
}

// mayAct also counts a use of another flow or a module, since a built-in one acts on what it is given.
func (l Loader) mayAct(node *yamltree.Node) bool {
	return node != nil && (strings.Contains(node.Scalar, "tests_with") || slices.ContainsFunc(node.Items, l.mayAct) ||
		slices.ContainsFunc(node.Entries, func(entry yamltree.Entry) bool {
			switch name := strings.TrimSuffix(entry.Name(), "+"); {
			case isPolicy(entry):
				return slices.ContainsFunc(entry.Value.Entries, func(list yamltree.Entry) bool { return l.mayAct(list.Value) })
			case name == "use", name == "extends", name == "flow", l.isOutward(name):
				return true
			}
			return l.mayAct(entry.Value)
		}))
}

// readActions spells a node without its comments and layout, and gathers its lines.
func (l Loader) readActions(found *ActionFile, node *yamltree.Node, content io.Writer, inPolicy bool) {
	if node == nil {
		return
	}
	fmt.Fprintf(content, "(%q", node.Scalar)
	for _, item := range node.Items {
		l.readActions(found, item, content, false)
	}
	for _, entry := range node.Entries {
		subject := entry.Value
		if subject.Is(yamltree.Map) {
			subject = subject.Get("path")
		}
		switch name := entry.Name(); {
		case inPolicy || !subject.IsScalar() || !l.isOutward(name):
		case name == "run":
			found.Lines = append(found.Lines, subject.Scalar)
		default:
			found.Lines = append(found.Lines, name+" "+subject.Scalar)
		}
		l.readActions(found, entry.Key, content, false)
		l.readActions(found, entry.Value, content, isPolicy(entry))
	}
	fmt.Fprint(content, ")")
}
