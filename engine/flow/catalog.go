package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// Listing describes a flow that can be loaded by name.
type Listing struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Origin      Origin `json:"origin"`
	File        string `json:"file"`
	// Pack is the folder of the pack that it comes from, if any.
	Pack string `json:"pack,omitempty"`
	// Extends names the flow that it starts from, if any.
	Extends string `json:"extends"`
	// Overrides is the origin of a flow of the same name that it takes the place of.
	Overrides Origin `json:"overrides"`
	// Errors counts what keeps it from loading, the config's errors aside.
	Errors int `json:"errors"`
}

// List describes each flow, in the order of their names.
func (l Loader) List() []Listing {
	listings := []Listing{}
	// Flows share one loading while all is well, so that what several nest is built once.
	shared := l.begin()
	for _, name := range l.Names() {
		load := shared
		if _, built := load.units[name]; !built {
			building(name)(load)
		}
		if load.report.Errors() > load.config.errors || len(load.suspects) > 0 {
			load, shared = l.settle(building(name)), l.begin()
		}
		file := load.lookUp(name, load.origins())
		if file == nil {
			continue
		}
		listing := Listing{Name: name, Origin: file.origin.kind(), Pack: file.origin.pack(), File: l.label(file.address), Extends: textOf(file.tree.Get("extends")).Text}
		if u := load.units[name]; u != nil {
			listing.Description = u.flow.Description
		}
		listing.Errors = load.report.Errors() - load.config.errors
		if hidden := load.lookUp(name, load.originsAfter(file.origin)); hidden != nil {
			listing.Overrides = hidden.origin.kind()
		}
		listings = append(listings, listing)
	}
	return listings
}

// Show writes a flow as YAML with all that it extends merged in, and a comment
// on each part that names its file. The flow need not be free of errors.
func (l Loader) Show(name string) (string, error) {
	load := l.unchecked(name)
	file, err := load.find(name)
	if err != nil {
		return "", err
	}
	return load.show(file, file.name)
}

// unchecked is a new loading with the built-in texts that a flow would load on,
// and none of the errors of that flow or of the config.
func (l Loader) unchecked(name string) *loading {
	load := l.beginWith()
	load.fallback = l.settle(building(name)).fallback
	return load
}

func (l *loading) show(file *sourceFile, name string) (string, error) {
	tree, chain := l.merged(file, nil)
	if err := l.report.Err(); err != nil {
		return "", err
	}
	var files []string
	for _, link := range chain {
		files = append(files, text.Line(l.label(link.address), 4096))
	}
	entries := slices.DeleteFunc(slices.Clone(tree.Entries), func(entry yamltree.Entry) bool {
		return slices.Contains([]string{"version", "name", "extends", "overrides"}, entry.Name())
	})
	body := yamltree.Write(tree.AsMap(entries...), len(chain) > 1)
	return fmt.Sprintf("# %s\nversion: 1\nname: %s\n%s", strings.Join(files, "\n# extends "), yamltree.WriteText(name), body), nil
}

// Copy is the text of a flow's file, comments included, as it must read to
// serve as the project's flow of a name. It also gives the path of that flow,
// relative to the root.
func (l Loader) Copy(flow, name string) (path, content string, err error) {
	load := l.unchecked(flow)
	file, err := load.find(flow)
	if err != nil {
		return "", "", err
	}
	if name == "" {
		name = file.name
	}
	if !isName(name, "-.") || IsPath(name) {
		return "", "", fmt.Errorf("%q cannot name a flow: use letters, digits and any of _-", name)
	}
	path = flowAddress(FromProject, name).path
	// In the project, the name under `extends` would mean another flow.
	if base := textOf(file.tree.Get("extends")).Text; base == file.name || base == name {
		content, err = load.show(file, name)
		return path, content, err
	}
	if err := load.report.Err(); err != nil {
		return "", "", err
	}
	content, renamed := renamedText(file, name)
	if !renamed {
		content, err = load.show(file, name)
	}
	return path, content, err
}

// renamedText is a file's text under another name, if that is on a line of its own.
func renamedText(file *sourceFile, name string) (content string, ok bool) {
	lines := strings.Split(text.Decode(file.data), "\n")
	if key := file.tree.Key("name"); key != nil && name != file.tree.Get("name").Scalar {
		if key.Pos.Col > 1 || file.tree.Get("name").Pos.Line != key.Pos.Line {
			return "", false
		}
		lines[key.Pos.Line-1] = "name: " + yamltree.WriteText(name)
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "# yaml-language-server:") })
	return strings.Join(lines, "\n"), true
}
