package flow_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
)

const idle = "initial: a\nstates: { a: {} }\n"

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %.300v, want one with %q", err, part)
	}
}

func TestDeclarations(t *testing.T) {
	f := load(t, everything(t), "everything").Flow("everything")
	var got []string
	for _, d := range append(f.Params, f.Vars...) {
		got = append(got, fmt.Sprintf("%s %s %#v", d.Name, d.Type, d.Default.Data))
	}
	want := []string{
		`dir string "docs"`, `plan string "{{ params.dir }}/plan.md"`, `globs list []interface {}{"src/**"}`, `limit int 3`,
		`twice int "{{ params.limit * 2 }}"`, `mode string "fast"`, `phase string "01"`,
		`seen list []interface {}{}`, `ok bool false`, `ids set []interface {}{"a", "b"}`, `note string ""`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"go"}, f.Events["go"].Phrases); diff != "" {
		t.Error(diff)
	}
}

func TestTracking(t *testing.T) {
	for condition, want := range map[string]flow.Tracking{
		`exists("a")`:                    {},
		`len(changed()) > 0`:             {Start: true},
		`len(commits("b")) > 0`:          {States: []string{"b"}},
		`len(changed(run.state)) > 0`:    {Start: true, States: []string{"a", "b"}},
		`fresh("x") and fresh("x")`:      {Written: []string{"x"}},
		`all(files("*.md"), {fresh(#)})`: {AnyWritten: true},
	} {
		loader := project(t, map[string]string{"f.yaml": "initial: a\nstates: { a: { always: { if: '" + condition + "', to: b } }, b: {} }"})
		if diff := cmp.Diff(want, load(t, loader, "f").Flow("f").Tracking); diff != "" {
			t.Errorf("%s:\n%s", condition, diff)
		}
	}
}

func TestConfigOverlay(t *testing.T) {
	got, err := project(t, map[string]string{
		".flowgate/config.yaml":       "default: tdd\nstop_limit: 5\ntest_files: a\ncommands: { test: go test, lint: vet, old: x }\nparams: { tdd: { a: 1, b: 2 } }",
		".flowgate/config.local.yaml": "default: none\ncommands: { test: { timeout: 2m }, lint+: fmt, old: null }\ntest_files+: b\nparams:\n  tdd: { b: 3 }",
	}).Config()
	want := flow.Config{
		Commands: map[string][]world.Command{"test": {{Run: "go test", Timeout: 2 * time.Minute}}, "lint": {{Run: "vet"}, {Run: "fmt"}}},
		Params:   map[string]map[string]any{"tdd": {"a": 1, "b": 3}}, RemindEvery: 10, StopLimit: 5, TestFiles: []string{"a", "b"},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
	for _, content := range []string{"", "# nothing\n", "commands:\n  # test: x\n"} {
		got, err := project(t, map[string]string{".flowgate/config.yaml": content}).Config()
		if diff := cmp.Diff(flow.Config{RemindEvery: 10, StopLimit: 3}, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(got, "TestFiles")); diff != "" || err != nil || len(got.TestFiles) == 0 {
			t.Errorf("%q: %v\n%s", content, err, diff)
		}
	}
}

func TestStale(t *testing.T) {
	for changed, want := range map[string]bool{
		".flowgate/flows/top.yaml": true, ".flowgate/flows/base.yaml": true, ".flowgate/flows/child.yaml": true,
		".flowgate/config.yaml": true, ".flowgate/config.local.yaml": true,
		".flowgate/flows/unrelated.yaml": false,
	} {
		loader := project(t, map[string]string{
			"top.yaml": "extends: base", "user/base.yaml": "initial: a\nstates: { a: { flow: child } }", "builtin/child.yaml": idle,
		})
		pinned, err := flow.DecodeProgram(load(t, loader, "top").Encode(), loader.Library)
		if err != nil {
			t.Fatal(err)
		}
		moved := filepath.Join(t.TempDir(), "moved")
		if err := os.Rename(loader.Root, moved); err != nil {
			t.Fatal(err)
		}
		if loader.Root = moved; loader.Stale(pinned) {
			t.Fatal("stale before any edit")
		}
		write(t, filepath.Join(moved, changed), "")
		if got := loader.Stale(pinned); got != want {
			t.Errorf("after writing %s: stale = %v", changed, got)
		}
	}
}

func TestReloadByPath(t *testing.T) {
	loader := project(t, map[string]string{"ci/release.yml": "name: ship\n" + idle})
	first := load(t, loader, filepath.Join(loader.Root, "ci/release.yml"))
	write(t, filepath.Join(loader.Root, "ci/release.yml"), "name: ship\ndescription: New.\n"+idle)
	second, err := loader.Reload(first)
	if err != nil || second.Root != "ship" || second.Flow("ship").Description != "New." {
		t.Fatalf("got %+v, %v", second, err)
	}
	if !loader.Stale(first) || loader.Stale(second) {
		t.Error("only the first program should be stale")
	}
}

func TestLoadErrors(t *testing.T) {
	loader := project(t, map[string]string{"builtin/ship.yaml": idle, "bad.yaml": idle + "oops: 1\n"})
	_, err := loader.Load("shp")
	wantError(t, err, "no flow named \"shp\"; did you mean \"ship\"?\n  flows: bad, ship")
	_, err = loader.Load("gone.yaml")
	wantError(t, err, "cannot read")
	_, err = loader.Load("bad")
	if d, ok := errors.AsType[flow.Diagnostic](err); !ok || d.Pos != (flow.Pos{File: ".flowgate/flows/bad.yaml", Line: 3, Col: 1}) {
		t.Errorf("got %v", err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	ship := fixture(t, "ship.yaml")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ship)
	if err != nil {
		t.Fatal(err)
	}
	want := outline(load(t, project(t, map[string]string{"ship.yaml": ship}), "ship"))
	for name, saved := range map[string]string{
		"UTF-16": utf16, "CRLF": strings.ReplaceAll(ship, "\n", "\r\n"), "CR": strings.ReplaceAll(ship, "\n", "\r"),
		"no last line break": strings.TrimSpace(ship), "trailing spaces": strings.ReplaceAll(ship, "\n", "  \n"),
		"document marks": "%YAML 1.2\n---\n" + ship + "...\n",
	} {
		if diff := cmp.Diff(want, outline(load(t, project(t, map[string]string{"ship.yaml": saved}), "ship")), ignorePlaces()); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	nested, extended, names := map[string]string{"f17.yaml": idle}, map[string]string{"f17.yaml": idle}, "let:\n"
	for i := range 17 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
		nested[fmt.Sprintf("f%d.yaml", i)] = fmt.Sprintf("initial: a\nstates: { a: { flow: f%d } }", i+1)
		extended[fmt.Sprintf("f%d.yaml", i)] = fmt.Sprintf("extends: f%d", i+1)
	}
	for i := range 300 {
		names += fmt.Sprintf("  n%d: n%d\n", i, i+1)
	}
	for _, test := range []struct {
		files map[string]string
		want  string
	}{
		{map[string]string{"f0.yaml": strings.Repeat("# comment\n", 1<<19)}, "limit of 4 MB"},
		{map[string]string{"f0.yaml": "a: " + strings.Repeat("[", 100_000)}, "limit of 64 levels"},
		{map[string]string{"f0.yaml": strings.Repeat("- ", 100_000) + "a"}, "limit of 64 levels"},
		{map[string]string{"f0.yaml": strings.Repeat("k: v\n", 10_001)}, "limit of 10000 keys"},
		{map[string]string{"f0.yaml": strings.Repeat("-\n", 2000)}, "limit of 1000 values"},
		{map[string]string{"f0.yaml": "{" + strings.Repeat("k, ", 2000) + "}"}, "limit of 1000 values"},
		{map[string]string{"f0.yaml": idle + "let: { a: 1" + strings.Repeat(" + 1", 5000) + " }"}, "limit of 16 kB"},
		{map[string]string{"f0.yaml": "{" + strings.Repeat("k: v, ", 10_001) + "}"}, "limit of 10000 keys"},
		{map[string]string{"f0.yaml": idle + "artifacts:\n" + strings.Repeat("- '{{ x }}'\n", 600)}, "and 481 more"},
		{map[string]string{"f0.yaml": bomb}, "limit of 100000 values"},
		{map[string]string{"f0.yaml": idle + names}, "limit of 200"},
		{map[string]string{"f0.yaml": "description: caf\xe9\n"}, "f0.yaml:1:17: the file is not UTF-8"},
		{nested, "nested deeper than the limit of 16"},
		{extended, "longer than the limit of 16"},
	} {
		_, err := project(t, test.files).Load("f0")
		wantError(t, err, test.want)
	}
}

func TestCheckExpression(t *testing.T) {
	program, err := flow.DecodeProgram(load(t, everything(t), "everything").Encode(), library())
	if err != nil {
		t.Fatal(err)
	}
	if err := program.CheckExpression("everything", `tidy ? within(stray, params.globs) : [event.data.rounds]`); err != nil {
		t.Error(err)
	}
	wantError(t, program.CheckExpression("everything", `"é" + titels[0]`), "expression:1:7: unknown name \"titels\"\n  hint: did you mean \"titles\"?")
}
