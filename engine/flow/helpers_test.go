package flow_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/flowgate/flowgate/actions"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards"
)

func library() *flow.Library {
	return &flow.Library{Functions: guards.Functions(), Actions: actions.All()}
}

// project writes files into a new project. A name that starts with "builtin/"
// or "user/" goes to that origin, and one with no folder among the project's flows.
func project(t testing.TB, files map[string]string) flow.Loader {
	t.Helper()
	builtin := fstest.MapFS{}
	loader := flow.Loader{Library: library(), Root: t.TempDir(), UserDir: t.TempDir(), Builtin: builtin}
	for name, content := range files {
		switch folder, rest, nested := strings.Cut(name, "/"); {
		case !nested:
			write(t, filepath.Join(loader.Root, ".flowgate/flows", name), content)
		case folder == "builtin":
			builtin[rest] = &fstest.MapFile{Data: []byte(content)}
		case folder == "user":
			write(t, filepath.Join(loader.UserDir, "flows", rest), content)
		default:
			write(t, filepath.Join(loader.Root, name), content)
		}
	}
	return loader
}

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func load(t testing.TB, loader flow.Loader, name string) *flow.Program {
	t.Helper()
	program, err := loader.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// outline is all that a program says, in a form that cmp can compare.
func outline(p *flow.Program) []any {
	parts := []any{p.Root, p.Config, p.FlowNames()}
	for _, name := range p.FlowNames() {
		parts = append(parts, p.Flow(name), p.Flow(name).StateNames())
		for _, key := range p.Flow(name).Names() {
			named, _ := p.Flow(name).Named(key)
			parts = append(parts, key, named)
		}
		for _, state := range p.Flow(name).StateNames() {
			parts = append(parts, p.Flow(name).State(state))
		}
	}
	return parts
}

func ignorePlaces() cmp.Option {
	return cmp.Options{cmpopts.IgnoreUnexported(flow.Flow{}), cmp.AllowUnexported(flow.Named{}), cmpopts.IgnoreTypes(flow.Pos{})}
}
