package guards

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/expr-lang/expr"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/glob"
)

// project is a Scope and its World in one, with files in memory.
type project struct {
	outerWorld
	flow.Scope
	files  map[string]string
	notes  []string
	writes int
	tests  world.TestResult
	err    error
}

type outerWorld = world.World

func withFile(name, content string) *project {
	return &project{files: map[string]string{name: content}}
}

func (p *project) World() world.World                      { return p }
func (p *project) Artifacts() []string                     { return []string{"out/**"} }
func (p *project) Commands() (string, []string)            { return "", nil }
func (p *project) Shell() string                           { return "" }
func (p *project) Baseline(string) (world.Snapshot, error) { return "", nil }
func (p *project) Staleness(path string) (string, error)   { return path + " is older than a.go", nil }
func (p *project) Note(text string)                        { p.notes = append(p.notes, text) }

func (p *project) ReadFile(path string) ([]byte, error) {
	if content, ok := p.files[path]; ok {
		return []byte(content), nil
	}
	return nil, fs.ErrNotExist
}

func (p *project) WriteFile(path string, data []byte) error {
	p.files[path] = string(data)
	p.writes++
	return nil
}

func (p *project) Glob(pattern string) ([]string, error) {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(name string) bool { return !glob.Match(pattern, name) }), nil
}

func (p *project) Stat(path string) world.FileInfo {
	_, isFile := p.files[path]
	return world.FileInfo{Exists: isFile || path == "empty-folder"}
}

func (p *project) Changed(world.Snapshot) ([]string, error) {
	return []string{"a.go", "out/review.json"}, nil
}

func (p *project) Command(string, []string) (world.CommandResult, error) {
	return world.CommandResult{Code: 2, Tail: strings.Repeat("noise\n", 500) + "a.go:3: unused\n"}, p.err
}

func (p *project) Tests(string, []string) (world.TestResult, error) { return p.tests, p.err }

// eval does as flowgate does: it checks an expression against the signatures,
// and runs it without them.
func (p *project) eval(code string) (any, error) {
	typed := []expr.Option{expr.Env(map[string]any{})}
	untyped := []expr.Option{expr.Optimize(false)}
	for _, function := range Functions() {
		call := func(args ...any) (any, error) { return function.Call(flow.Scope(p), args) }
		typed = append(typed, expr.Function(function.Name, call, function.Signatures...))
		untyped = append(untyped, expr.Function(function.Name, call))
	}
	if _, err := expr.Compile(code, typed...); err != nil {
		return nil, err
	}
	program, err := expr.Compile(code, untyped...)
	if err != nil {
		return nil, err
	}
	return expr.Run(program, map[string]any{})
}

// expect holds the values of expressions, as JSON, against those wanted.
func (p *project) expect(t *testing.T, wanted map[string]string) {
	t.Helper()
	for code, want := range wanted {
		if value, err := p.eval(code); err != nil {
			t.Errorf("%s: %v", code, err)
		} else if got := dynamic.JSON(value); got != want {
			t.Errorf("%s\n got %s\nwant %s", code, got, want)
		}
	}
}

// said is what an expression notes, and then its error.
func (p *project) said(code string) string {
	p.notes = nil
	if _, err := p.eval(code); err != nil {
		p.Note(err.Error())
	}
	return strings.Join(p.notes, "\n")
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
