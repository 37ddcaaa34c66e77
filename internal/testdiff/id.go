package testdiff

import (
	"path"
	"strings"

	"github.com/flowgate/flowgate/internal/testcases"
)

// id is a runner's name for a test, taken apart.
type id struct {
	// place is all that comes before the name: the package, file, class or block.
	place string
	name  string
	// parameters tells the runs of one test apart: "[0]", or a Go subtest's "/zero".
	parameters string
	// file is empty if the runner does not say.
	file string
	// inGo marks an id of go test, whose place is a package.
	inGo bool
}

func parseID(text string) id {
	split := func(start, end int) id {
		return id{place: text[:start], name: text[start:end], parameters: text[end:]}
	}
	// until gives the index of the first of the characters from start on, or the end.
	until := func(start int, characters string) int {
		if at := strings.IndexAny(text[start:], characters); at >= 0 {
			return start + at
		}
		return len(text)
	}
	// past gives the index after the last separator before end, or 0.
	past := func(separator string, end int) int {
		if at := strings.LastIndex(text[:end], separator); at >= 0 {
			return at + len(separator)
		}
		return 0
	}
	first, rest, found := strings.Cut(text, "::")
	start := len(text) - len(rest)
	var parsed id
	switch {
	case found && path.Ext(first) == ".py":
		end := until(start, "[")
		parsed = split(past("::", end), end)
		parsed.file = first
	case found && path.Ext(first) != ".go" && testcases.Language(first) != "":
		parsed = split(max(start, past(" > ", len(text))), len(text))
		parsed.file = first
	case found && hasPrefix(rest, "Test", "Fuzz", "Example") && !strings.Contains(text[start:until(start, "/")], "::"):
		parsed = split(start, until(start, "/"))
		parsed.inGo = true
	case strings.Contains(first, "#"):
		start = until(0, "#") + 1
		parsed = split(start, until(start, "[("))
	case found:
		// rstest makes a module of a test, with a function for each case.
		end := len(text)
		if at := strings.Index(text[start:], "::case_"); at >= 0 {
			end = start + at
		}
		parsed = split(past("::", end), end)
	default:
		end := until(0, " [(")
		parsed = split(past(".", end), end)
	}
	return parsed
}

// test is the id without its parameters.
func (i id) test() string { return i.place + i.name }

func hasPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
