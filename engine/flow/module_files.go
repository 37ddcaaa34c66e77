package flow

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamltree"
)

const modulesDir = ".flowgate/modules"

// moduleFolder lies beside an origin's flows, or for the built-ins among them.
func moduleFolder(origin Origin) address { return within(origin, "modules") }

func moduleAddress(origin Origin, name string) address {
	return address{origin, moduleFolder(origin).path + "/" + name + extension}
}

func isModuleFile(label string) bool {
	return path.Base(path.Dir(filepath.ToSlash(label))) == "modules"
}

// lookUpModule finds a module in the first of the origins that has it. A built-in
// one is that of the release, where 0 is the current one.
func (l *loading) lookUpModule(name string, among []Origin, release int) *sourceFile {
	if !isName(name, "-.") {
		return nil
	}
	for _, origin := range among {
		a := moduleAddress(origin, name)
		file := l.file(a)
		if origin == FromBuiltin && release > 0 {
			if frozen := l.file(address{origin, releasePath(release, a.path)}); frozen != nil {
				file, frozen.release = frozen, release
			}
		}
		if file != nil {
			// Flows of one run may be on different releases, and share the person's file.
			use := *file
			use.name, use.usesRelease = name, release
			return &use
		}
	}
	return nil
}

// referredModule finds the module that a node names.
func (l *loading) referredModule(node *yamltree.Node, among []Origin, release int) *sourceFile {
	name := literal(node)
	file := l.lookUpModule(name, among, release)
	if file != nil || name == "" {
		return file
	}
	switch problem, known := node.Errorf("no module named %q", name), l.moduleNames(); {
	case slices.Contains(known, name):
		problem.Hintf("a module that extends its own name needs one of that name in a pack, in your config folder or among the built-ins")
	case slices.Contains(l.flowNames(), name):
		problem.Hintf("%s is a flow: run it in a state with `flow`, or start from it with `extends`", name)
	default:
		problem.Hintf("a module is a file %s/NAME%s", modulesDir, extension)
		problem.Suggest(name, known)
	}
	return nil
}

// moduleChain lists a module's file and those that it extends. It is nil when
// one of them cannot be read.
func (l *loading) moduleChain(file *sourceFile) (chain []*sourceFile) {
	for file != nil {
		if !file.tree.Is(yamltree.Map) {
			file.tree.Expected("a module (a map)")
			return nil
		}
		if !file.tree.Version() {
			return nil
		}
		chain = append(chain, file)
		extends, among := file.tree.Get("extends"), l.origins()
		if extends == nil {
			return chain
		}
		if extends.Scalar == file.name && file.address == moduleAddress(file.origin, file.name) {
			among = l.originsAfter(file.origin)
		}
		file = l.referredModule(extends, among, file.usesRelease)
		if file != nil && (len(chain) >= maxNesting || slices.ContainsFunc(chain, func(link *sourceFile) bool { return link.address == file.address })) {
			extends.Errorf("modules extend each other in a cycle, or in a chain longer than the limit of %d", maxNesting)
			return nil
		}
	}
	return nil
}

// moduleNames lists, sorted, the modules that can be used.
func (l *loading) moduleNames() []string { return l.namesIn(moduleFolder) }

func (l *loading) findModule(name string) (*sourceFile, error) {
	if file := l.lookUpModule(name, l.origins(), 0); file != nil {
		return file, nil
	}
	if err := l.report.Causes().Err(); err != nil {
		return nil, err
	}
	message, known := fmt.Sprintf("no module named %q", name), l.moduleNames()
	if nearest := text.Nearest(name, known); nearest != "" {
		message += fmt.Sprintf("; did you mean %q?", nearest)
	}
	if len(known) > 0 {
		message += "\n  modules: " + text.List(known, 40)
	}
	return nil, errors.New(message)
}

// ListModules is List for modules.
func (l Loader) ListModules() []Listing {
	listings := []Listing{}
	for _, name := range l.beginWith().moduleNames() {
		load := l.beginWith()
		file := load.lookUpModule(name, load.origins(), 0)
		if file == nil {
			continue
		}
		listing := Listing{Name: name, Origin: file.origin.kind(), Pack: file.origin.pack(), File: l.label(file.address), Extends: textOf(file.tree.Get("extends")).Text}
		load.buildModule(file)
		listing.Errors = len(load.errors())
		for _, link := range slices.Backward(load.moduleChain(file)) {
			if description := link.tree.Get("description"); description.IsScalar() {
				listing.Description = strings.TrimSpace(description.Scalar)
			}
		}
		if hidden := load.lookUpModule(name, load.originsAfter(file.origin), 0); hidden != nil {
			listing.Overrides = hidden.origin.kind()
		}
		listings = append(listings, listing)
	}
	return listings
}

// ShowModule gives a module's file and those that it extends, each as a YAML
// document. They are not merged, since each has private names of its own.
func (l Loader) ShowModule(name string) (string, error) {
	load := l.beginWith()
	file, err := load.findModule(name)
	if err != nil {
		return "", err
	}
	var documents []string
	for _, link := range load.moduleChain(file) {
		documents = append(documents, fmt.Sprintf("# %s\n%s\n", text.Line(l.label(link.address), 4096), strings.TrimSpace(text.Decode(link.data))))
	}
	return strings.Join(documents, "---\n"), load.report.Err()
}

// CopyModule is Copy for a module.
func (l Loader) CopyModule(module, name string) (path, content string, err error) {
	load := l.beginWith()
	file, err := load.findModule(module)
	if err != nil {
		return "", "", err
	}
	if name == "" {
		name = file.name
	}
	if !isName(name, "-.") || IsPath(name) {
		return "", "", fmt.Errorf("%q cannot name a module: use letters, digits and any of _-", name)
	}
	path = moduleAddress(FromProject, name).path
	if err := load.report.Err(); err != nil || file.address == moduleAddress(FromProject, name) {
		return path, text.Decode(file.data), err
	}
	content, renamed := renamedText(file, name)
	if base := textOf(file.tree.Get("extends")).Text; !renamed || base == file.name || base == name {
		return "", "", fmt.Errorf("a copy of %s would not mean the same; write %s with `extends: %s` instead", l.label(file.address), path, module)
	}
	return path, content, nil
}
