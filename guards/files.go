package guards

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/text"
)

const (
	mostFileBytes = 16 << 20
	// mostLines bounds Markdown, in which each line costs some hundred bytes.
	mostLines = 200_000
)

func readBytes(scope flow.Scope, path string) ([]byte, error) {
	if path == "" {
		return nil, fs.ErrNotExist
	}
	saved, err := scope.World().ReadFile(path)
	if len(saved) > mostFileBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB for a file that a function parses", path, mostFileBytes>>20)
	}
	return saved, err
}

// read decodes a file. One that does not exist is noted, and reads as empty.
func read(scope flow.Scope, path string) (file source.File, found bool, err error) {
	saved, err := readBytes(scope, path)
	if errors.Is(err, fs.ErrNotExist) {
		scope.Note(absence(path))
		return source.File{Path: path}, false, nil
	}
	return source.File{Path: path, Text: text.DecodeLines(saved)}, err == nil, err
}

// readMarkdown is read for a file of which every line is to be kept and classified.
func readMarkdown(scope flow.Scope, path string) (file source.File, found bool, err error) {
	if file, found, err = read(scope, path); countLines(file) > mostLines {
		return source.File{Path: path}, false, fmt.Errorf("%s is longer than the limit of %d lines for Markdown", path, mostLines)
	}
	return file, found, err
}

func countLines(file source.File) int {
	return strings.Count(file.Text, "\n") + strings.Count(file.Text, "\r")
}

func hasWildcard(pattern string) bool { return strings.ContainsAny(pattern, "*?{") }

func absence(pattern string) string {
	switch {
	case pattern == "":
		return "the path is empty"
	case hasWildcard(pattern):
		return "no file matches " + pattern
	}
	return pattern + " does not exist"
}

// expand lists, each once, the files that the patterns match, and the
// patterns that match nothing.
func expand(scope flow.Scope, patterns []string) (names, unmatched []string, err error) {
	names = []string{}
	seen := map[string]bool{}
	for _, pattern := range patterns {
		var matches []string
		if pattern != "" {
			if matches, err = scope.World().Glob(pattern); err != nil {
				return nil, nil, err
			}
		}
		if len(matches) == 0 {
			unmatched = append(unmatched, pattern)
		}
		for _, name := range matches {
			if !seen[name] {
				seen[name], names = true, append(names, name)
			}
		}
	}
	return names, unmatched, nil
}

func noteAbsent(scope flow.Scope, patterns []string) {
	switch len(patterns) {
	case 0:
	case 1:
		scope.Note(absence(patterns[0]))
	default:
		noteList(scope, text.Count(len(patterns), "path")+" not found:", patterns, asIs)
	}
}

func files(scope flow.Scope, patterns []string) ([]string, error) {
	names, _, err := expand(scope, patterns)
	slices.Sort(names)
	return names, err
}

// exists holds when each pattern names a folder or matches a file.
func exists(scope flow.Scope, patterns []string) (bool, error) {
	unseen := slices.DeleteFunc(slices.Clone(patterns), func(path string) bool {
		return path != "" && scope.World().Stat(path).Exists
	})
	_, unmatched, err := expand(scope, unseen)
	noteAbsent(scope, unmatched)
	return err == nil && len(patterns) > 0 && len(unmatched) == 0, err
}

func env(scope flow.Scope, name string) (string, error) { return scope.World().Env(name), nil }

// pathFilter makes a function that keeps the paths that match some globs, or
// those that do not.
func pathFilter(name string, keepMatches bool) flow.Function {
	return flow.Function{
		Name: name, Signatures: []any{new(func(any, any, ...any) []string)},
		Call: func(_ flow.Scope, args []any) (any, error) {
			if len(args) < 2 {
				return nil, fmt.Errorf("%s takes paths and globs", name)
			}
			if args[0] == nil {
				return nil, dynamic.ErrAbsent
			}
			names, err := paths(name, args[0])
			if err != nil {
				return nil, err
			}
			patterns, err := paths(name, args[1:])
			if err == nil {
				err = glob.CheckLimit(patterns...)
			}
			if err != nil {
				return nil, err
			}
			return slices.DeleteFunc(append([]string{}, names...), func(path string) bool {
				return glob.MatchAny(patterns, path) != keepMatches
			}), nil
		},
	}
}
