// Package stubs knows the lines that stand in for work not yet done.
package stubs

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"github.com/flowgate/flowgate/internal/linediff"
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

// Added gives the place of each such line that a change brings in.
func Added(change linediff.Diff) []string {
	var places []string
	for _, line := range change.Introduced(pattern()) {
		places = append(places, line.Describe())
	}
	return places
}
