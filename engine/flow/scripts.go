package flow

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/internal/yamltree"
)

// Script is one of a project's files as far as it bears on what flowgate runs.
type Script struct {
	File string
	// Lines are the shell lines that are written out in it.
	Lines []string
	// Content is the same for two texts that would run the same things.
	Content string
}

// Scripts lists what the project and its packs can have flowgate run, apart from
// the config's commands. A line may be computed from any name in any of the flows,
// so they count whole, unless none of them runs anything. Rules that run nothing never count.
func (l Loader) Scripts() []Script {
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
	scripts, runs := map[string]Script{}, false
	for a, file := range load.files {
		if file == nil || file.tree == nil || a.origin == FromBuiltin || a.origin == FromUser {
			continue
		}
		tree := withoutIdleRules(file.tree)
		if slices.Contains(load.configFiles(), a) {
			// A param may be a shell line.
			if tree = file.tree.Get("params"); len(tree.Keys()) == 0 {
				continue
			}
			runs = true
		}
		script := Script{File: load.label(a)}
		var content strings.Builder
		script.read(tree, &content)
		if script.Content = content.String(); len(tree.Keys()) > 0 {
			scripts[script.File], runs = script, runs || mayRun(tree)
		}
	}
	if !runs {
		return nil
	}
	return slices.SortedFunc(maps.Values(scripts), func(a, b Script) int { return strings.Compare(a.File, b.File) })
}

func withoutIdleRules(tree *yamltree.Node) *yamltree.Node {
	if !tree.Is(yamltree.Map) {
		return tree
	}
	var kept []yamltree.Entry
	for _, entry := range withoutKeys(tree, "version", "description", "include").Entries {
		if entry.Name() == "rules" && entry.Value.Is(yamltree.Map) {
			entry.Value = entry.Value.AsMap(slices.DeleteFunc(slices.Clone(entry.Value.Entries), func(rule yamltree.Entry) bool { return !mayRun(rule.Value) })...)
		}
		if entry.Name() != "rules" || len(entry.Value.Keys()) > 0 {
			kept = append(kept, entry)
		}
	}
	return tree.AsMap(kept...)
}

// mayRun also counts a use of another flow or a module, since a built-in one runs the lines that it is given.
func mayRun(node *yamltree.Node) bool {
	return node != nil && (strings.Contains(node.Scalar, "tests_with") || slices.ContainsFunc(node.Items, mayRun) ||
		slices.ContainsFunc(node.Entries, func(entry yamltree.Entry) bool {
			return slices.Contains([]string{"run", "use", "extends", "flow"}, strings.TrimSuffix(entry.Name(), "+")) || mayRun(entry.Value)
		}))
}

// read spells a node without its comments and layout, and gathers its lines.
func (s *Script) read(node *yamltree.Node, content *strings.Builder) {
	if node == nil {
		return
	}
	content.WriteString("(" + strconv.Quote(node.Scalar))
	for _, item := range node.Items {
		s.read(item, content)
	}
	for _, entry := range node.Entries {
		if entry.Name() == "run" && entry.Value.IsScalar() {
			s.Lines = append(s.Lines, entry.Value.Scalar)
		}
		s.read(entry.Key, content)
		s.read(entry.Value, content)
	}
	content.WriteString(")")
}
