package view

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/sim"
	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/text"
)

// problem is a mistake with the lines around it, of which First is the number of the first.
type problem struct {
	flow.Pos
	Warning bool     `json:"warning,omitempty"`
	Message string   `json:"message"`
	Hint    string   `json:"hint,omitempty"`
	First   int      `json:"first"`
	Lines   []string `json:"lines"`
}

func notListed(name string) error {
	return fmt.Errorf("%s is not among the project's flows and scenarios; open it with `flowgate view FILE`", name)
}

func isBuiltIn(file string) bool { return strings.HasPrefix(file, "<") }

// problemsOf places the mistakes of a loader's error. One that has no place comes back as it is.
func problemsOf(loader flow.Loader, err error) ([]problem, error) {
	if found := diagnosticsIn(err); len(found) > 0 {
		return inContext(loader, diag.Sorted(found)), nil
	}
	return nil, err
}

//nolint:errorlint // It walks the whole tree of errors, where errors.As stops at the first.
func diagnosticsIn(err error) (found []flow.Diagnostic) {
	var inner []error
	switch err := err.(type) {
	case flow.Diagnostic:
		return []flow.Diagnostic{err}
	case *multierror.Error:
		inner = err.Errors
	case interface{ Unwrap() []error }:
		inner = err.Unwrap()
	}
	for _, err := range inner {
		found = append(found, diagnosticsIn(err)...)
	}
	return found
}

func inContext(loader flow.Loader, found []flow.Diagnostic) []problem {
	const around, mostBytes = 2, 400
	var problems []problem
	files := map[string][]string{}
	for _, d := range found {
		if _, read := files[d.File]; !read && d.Source != "" {
			files[d.File] = linesOf(loader, d.File)
		}
		p, lines := problem{Pos: d.Pos, Warning: d.Warning, Message: d.Message, Hint: d.Hint, First: d.Line}, []string{d.Source}
		// The file may be built in, or have been saved again.
		if all := files[d.File]; d.Line >= 1 && d.Line <= len(all) && all[d.Line-1] == d.Source {
			p.First = max(d.Line-around, 1)
			lines = all[p.First-1 : min(d.Line+around, len(all))]
		}
		for _, line := range lines {
			p.Lines = append(p.Lines, text.Clip(line, mostBytes))
		}
		problems = append(problems, p)
	}
	return problems
}

func linesOf(loader flow.Loader, file string) []string {
	if !filepath.IsAbs(file) {
		file = filepath.Join(loader.Root, file)
	}
	data, _ := readRegular(file)
	return splitLines(data)
}

// readRegular keeps away from a named pipe, whose opening would never end.
func readRegular(file string) ([]byte, error) {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", file)
	}
	return sim.ReadFile(file)
}

func splitLines(data []byte) []string {
	return strings.Split(strings.TrimSuffix(text.Decode(data), "\n"), "\n")
}
