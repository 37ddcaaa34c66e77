package speckit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/internal/dynamic"
)

const defaultPriority = 10

// Files is how Template looks at a project.
type Files struct {
	Glob func(pattern string) ([]string, error)
	// Data gives a JSON file's value, or nil if there is no such file.
	Data func(path string) (map[string]any, error)
}

// Template finds a template as spec-kit does: among the overrides, the presets,
// the extensions and its own, in that order. It gives "" if there is none.
func Template(name string, files Files) (string, error) {
	file := name + ".md"
	for _, find := range []func() ([]string, error){
		func() ([]string, error) { return files.Glob(".specify/templates/overrides/" + file) },
		func() ([]string, error) { return files.inAddOns("presets", file) },
		func() ([]string, error) { return files.inAddOns("extensions", file) },
		func() ([]string, error) { return files.Glob(".specify/templates/" + file) },
	} {
		if found, err := find(); err != nil {
			return "", err
		} else if len(found) > 0 {
			return found[0], nil
		}
	}
	return "", nil
}

// inAddOns lists a file's copies in the enabled presets or extensions: by
// priority, by name, and with an add-on's templates folder first.
func (f Files) inAddOns(kind, file string) ([]string, error) {
	folder := ".specify/" + kind + "/"
	inTemplates, err := f.Glob(folder + "*/templates/" + file)
	if err != nil {
		return nil, err
	}
	atTop, err := f.Glob(folder + "*/" + file)
	found := slices.Concat(inTemplates, atTop)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	registry, err := f.Data(folder + ".registry")
	if err != nil {
		return nil, err
	}
	entries, _ := registry[kind].(map[string]any)
	nameOf := func(path string) string { return strings.Split(strings.TrimPrefix(path, folder), "/")[0] }
	priorityOf := func(path string) int {
		entry, _ := entries[nameOf(path)].(map[string]any)
		if priority, err := strconv.Atoi(dynamic.Text(entry["priority"])); err == nil && priority > 0 {
			return priority
		}
		return defaultPriority
	}
	found = slices.DeleteFunc(found, func(path string) bool {
		entry, registered := entries[nameOf(path)].(map[string]any)
		if !registered {
			return kind == "presets" && registry != nil
		}
		return entry["enabled"] != nil && entry["enabled"] != true
	})
	slices.SortStableFunc(found, func(a, b string) int {
		return cmp.Or(priorityOf(a)-priorityOf(b), cmp.Compare(nameOf(a), nameOf(b)))
	})
	return found, nil
}
