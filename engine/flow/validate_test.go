package flow_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/flows"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata/broken")

func validate(t testing.TB, loader flow.Loader, targets ...string) (output string, found []flow.Diagnostic) {
	t.Helper()
	found, err := loader.Validate(targets...)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range found {
		if d.Warning {
			d.Message = "warning: " + d.Message
		}
		output += fmt.Sprintln(strings.ReplaceAll(d.Error(), ".flowgate/flows/", ""))
	}
	return output, found
}

// brokenCases are archives of a project's files, followed by what validate finds.
func brokenCases(t testing.TB) map[string]*txtar.Archive {
	t.Helper()
	paths, err := filepath.Glob("testdata/broken/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	cases := map[string]*txtar.Archive{}
	for _, path := range paths {
		if cases[path], err = txtar.ParseFile(path); err != nil {
			t.Fatal(err)
		}
	}
	return cases
}

func TestBrokenFlows(t *testing.T) {
	for path, archive := range brokenCases(t) {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) {
			want := &archive.Files[len(archive.Files)-1]
			files, resaved := map[string]string{}, map[string]string{}
			for _, file := range archive.Files[:len(archive.Files)-1] {
				files[file.Name] = string(file.Data)
				resaved[file.Name] = "\ufeff" + strings.ReplaceAll(string(file.Data), "\n", "\r\n")
			}
			loader := project(t, files)
			got, _ := validate(t, loader)
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(want.Data), got); diff != "" || got == "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if other, _ := validate(t, project(t, resaved)); other != got {
				t.Errorf("with a BOM and CRLF:\n%s", other)
			}
			_, found := validate(t, loader, "main")
			_, err := loader.Load("main")
			if hasError := slices.ContainsFunc(found, func(d flow.Diagnostic) bool { return !d.Warning }); hasError != (err != nil) {
				t.Errorf("validate finds an error: %v; Load gives %v", hasError, err)
			}
		})
	}
}

func TestBuiltinsAndExamplesAreClean(t *testing.T) {
	loader := flow.Loader{Library: library(), Root: t.TempDir(), Builtin: flows.Builtin()}
	if got, _ := validate(t, loader, loader.Names()...); got != "" {
		t.Errorf("built-ins:\n%s", got)
	}
	examples, err := filepath.Glob("../../examples/*/.flowgate")
	if err != nil || len(examples) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, example := range examples {
		loader.Root = filepath.Dir(example)
		if got, _ := validate(t, loader); got != "" {
			t.Errorf("%s:\n%s", example, got)
		}
	}
}

func TestSoundFlowsAreClean(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"what an extending flow uses": {
			"main.yaml":  "vars: { n: 0 }\nguards: { ready: 'true' }\nevents: { go: {} }\ninitial: a\nstates: { a: {} }",
			"other.yaml": "extends: main\non: { go: { if: ready and vars.n == 0 } }",
		},
		"a var that the parent reads": {
			"main.yaml":  "vars: { n: 0 }\ninitial: a\nstates: { a: { final: pass } }",
			"other.yaml": "initial: a\nstates: { a: { flow: main, on: { flow.pass: { if: event.data.n > 0 } } } }",
		},
		"a flow-level move that the state always takes first": {
			"main.yaml": "on: { go: c }\ninitial: a\nstates: { a: { on: { go: b } }, b: {}, c: { final: pass } }\ninvariants: { reach: c, only_via: b }",
		},
		"a nested end that is handled, and one that cannot happen": {
			"main.yaml":  "initial: a\nstates: { a: { flow: child, on: { flow.pass: b } }, b: { on: { x: c, y: d } }, c: { final: pass }, d: { final: fail } }\ninvariants: [{ reach: c, only_via: b }, { reach: d, only_via: b }]",
			"child.yaml": "initial: a\nstates: { a: { final: pass } }",
		},
		"a blocking state left by the flow's transition": {
			"main.yaml": "on: { go: b }\ninitial: a\nstates: { a: { stop: block }, b: { final: pass } }",
		},
		"blank lines that hold a tab": {"main.yaml": "initial: a\n\t\nstates:\n  \t\n  a: {}"},
		"a counted loop": {
			"main.yaml": "vars: { n: 0 }\ninitial: a\nstates:\n  a:\n    always: [{ if: vars.n > 2, to: b }, { do: { set: { n: '{{ vars.n + 1 }}' } }, to: a }]\n  b: { final: pass }",
		},
		"template marks in a string, a local name and anchors": {
			"main.yaml": "initial: a\nstates:\n  a: &both\n    deny: { shell: git push }\n    on: { go: { if: 'let t = doc(\"a\").text; not (t contains \"{{NAME}}\")', to: b } }\n  b: { on: {}, <<: *both }",
		},
	} {
		if got, _ := validate(t, project(t, files), "main"); got != "" {
			t.Errorf("%s:\n%s", name, got)
		}
	}
	if got, _ := validate(t, everything(t), "everything"); got != "" {
		t.Errorf("everything:\n%s", got)
	}
}

func TestEjectedBuiltinsAreClean(t *testing.T) {
	loader := flow.Loader{Library: library(), Root: t.TempDir(), Builtin: flows.Builtin()}
	for _, name := range loader.Names() {
		path, content, err := loader.Copy(name, "")
		if err != nil {
			t.Fatal(err)
		}
		write(t, filepath.Join(loader.Root, path), content)
	}
	if got, _ := validate(t, loader); got != "" {
		t.Error(got)
	}
}

func TestConfigIsToldByItsKeys(t *testing.T) {
	loader := project(t, map[string]string{"ci/settings.yaml": "commands: { test: make }\nstop_limt: 2\n"})
	want := "ci/settings.yaml:2:1: unknown key \"stop_limt\" in the config\n  hint: did you mean \"stop_limit\"?\n"
	if got, _ := validate(t, loader, "ci/settings.yaml"); got != want {
		t.Error(got)
	}
}
