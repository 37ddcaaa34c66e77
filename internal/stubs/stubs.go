// Package stubs knows the lines that stand in for work not yet done.
package stubs

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"github.com/flowgate/flowgate/internal/linediff"
	"github.com/flowgate/flowgate/internal/prose"
)

// MostBytes is the size above which a file is taken to be generated, and is not searched.
const MostBytes = 256 << 10

// pattern wants a marker at the start of a comment, since TODO is also a common name in code.
var pattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:(?:^|\s)(?://+|#+|/\*+|--|<!--)|^\s*(?:\*|;+|"""))\s*(?:TODO|FIXME|XXX)\b` +
		`|\b(?:raise|throw(?: new)?) NotImplemented|\b(?:todo|unimplemented)!\s*\(|(?:^|\s)TODO\(["')]` +
		`|\b(?:panic!?|raise|throw|fatalError|errors\.New)\b.*["'](?i:not (?:yet )?implemented|unimplemented|todo)\b`)
})

// MayHold is a quick test that is true of every text that has such a line.
func MayHold(text []byte) bool {
	lower := bytes.ToLower(text)
	return slices.ContainsFunc([]string{"todo", "fixme", "xxx", "implemented"}, func(word string) bool { return bytes.Contains(lower, []byte(word)) })
}

// Search asks for the change to only those files that are code and may hold a stub.
func Search(paths []string, read func(path string) ([]byte, error), compare func(paths []string) (linediff.Diff, error)) ([]string, error) {
	suspects := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		if prose.Is(path) {
			return true
		}
		data, _ := read(path) // A file that is gone adds no line.
		return len(data) > MostBytes || !MayHold(data)
	})
	if len(suspects) == 0 {
		return nil, nil
	}
	change, err := compare(suspects)
	return added(change), err
}

// added gives the place of each such line that a change brings in.
func added(change linediff.Diff) []string {
	var places []string
	for _, line := range change.Introduced(pattern()) {
		places = append(places, line.Describe())
	}
	return places
}
