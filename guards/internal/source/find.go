package source

import (
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
)

// Index finds the entries of a file, such as its items, by any of their names.
type Index struct {
	file    File
	noun    string
	lines   []int
	names   []string
	entries map[string][]int
}

// Index starts an index of things that messages call noun.
func (f File) Index(noun string) *Index {
	return &Index{file: f, noun: noun, entries: map[string][]int{}}
}

// Add records the next entry. It also answers to "line N".
func (x *Index) Add(line int, names ...string) {
	entry := len(x.lines)
	x.lines, x.names = append(x.lines, line), append(x.names, names[0])
	for _, name := range append(names, "line "+strconv.Itoa(line)) {
		key := fold(name)
		if known := x.entries[key]; key != "" && (len(known) == 0 || known[len(known)-1] != entry) {
			x.entries[key] = append(known, entry)
		}
	}
}

func (x *Index) find(name string) (int, error) {
	const mostBytes, mostLines, mostCompared = 100, 5, 2000
	found, shown := x.entries[fold(name)], text.Line(name, mostBytes)
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) > 1 {
		lines := make([]string, len(found))
		for i, entry := range found {
			lines[i] = strconv.Itoa(x.lines[entry])
		}
		return 0, x.file.Errorf(0, "%q names the %ss on lines %s; name one of them as \"line %s\"",
			shown, x.noun, text.List(lines, mostLines), lines[0])
	}
	if nearest := text.Nearest(shown, x.names[:min(len(x.names), mostCompared)]); nearest != "" {
		return 0, x.file.Errorf(0, "no %s is named %q; did you mean %q?", x.noun, shown, text.Line(nearest, mostBytes))
	}
	return 0, x.file.Errorf(0, "no %s is named %q", x.noun, shown)
}

func fold(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

// Find gives the place, in the order of Add, of the one entry with each name.
func (x *Index) Find(names []string) ([]int, error) {
	places := make([]int, len(names))
	for i, name := range names {
		var err error
		if places[i], err = x.find(name); err != nil {
			return nil, err
		}
	}
	return places, nil
}

// InCaseOf writes an ASCII word as the model is written: lower, UPPER or Title.
func InCaseOf(model, word string) string {
	switch model {
	case strings.ToLower(model):
		return strings.ToLower(word)
	case strings.ToUpper(model):
		return strings.ToUpper(word)
	}
	return strings.ToUpper(word[:1]) + strings.ToLower(word[1:])
}
