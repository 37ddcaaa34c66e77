package flow_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/engine/flow"
)

func modular(t testing.TB, more map[string]string) flow.Loader {
	more["builtin/modular.yaml"] = fixture(t, "modular.yaml")
	more["builtin/modules/counter.yaml"] = fixture(t, "modules/counter.yaml")
	more["builtin/modules/words.yaml"] = fixture(t, "modules/words.yaml")
	return project(t, more)
}

func TestANewModuleFileMakesAProgramStale(t *testing.T) {
	for _, folder := range []func(flow.Loader) string{
		func(l flow.Loader) string { return filepath.Join(l.Root, ".flowgate") },
		func(l flow.Loader) string { return l.UserDir },
	} {
		loader := modular(t, map[string]string{})
		program := load(t, loader, "modular")
		if loader.Stale(program) {
			t.Error("stale at once")
		}
		write(t, filepath.Join(folder(loader), "modules", "words.yaml"), "extends: words\nlet: { loud: super + '!' }")
		reloaded, err := loader.Reload(program)
		if !loader.Edited(program) || err != nil || cmp.Equal(reloaded.Encode(), program.Encode()) {
			t.Errorf("the overlay went unnoticed: %v", err)
		}
	}
}

func TestAShownFlowKeepsItsChainOfSuper(t *testing.T) {
	loader := modular(t, map[string]string{
		"middle.yaml": "extends: modular\nguards: { commits.full: super and left > 0 }\nactions: { step+: [say: More.] }",
		"main.yaml":   "extends: middle\nguards: { commits.full: super and left > 1 }\nlet: { left: super + 1 }",
	})
	shown, err := loader.Show("main")
	if err != nil {
		t.Fatal(err)
	}
	original, reread := load(t, loader, "main"), load(t, modular(t, map[string]string{"main.yaml": shown}), "main")
	if diff := cmp.Diff(outline(original), outline(reread), ignorePlaces()); diff != "" {
		t.Errorf("%s\n%s", diff, shown)
	}
	if names := strings.Join(original.Flow("main").Names(), " "); strings.Count(names, ":super") != 3 {
		t.Errorf("want three replaced definitions in %s", names)
	}
}

func TestModulesFallBackWithTheFlowThatUsesThem(t *testing.T) {
	const job = "use: { m: rules }\non: { go: { if: m.kept } }\n" + idle
	for files, want := range map[[2]string]string{
		{"mine.yaml", job}:                                                   "<built-in>/modules/rules.yaml",
		{"mine.yaml", job + "\nlet: { x: m.gone }"}:                          "<built-in>/released/1/modules/rules.yaml",
		{"mine.yaml", "extends: job\nguards: { m.gone: true }"}:              "<built-in>/released/1/modules/rules.yaml",
		{".flowgate/modules/rules.yaml", "extends: rules\nlet: { x: oops }"}: "error",
	} {
		texts := map[string]string{
			"mine.yaml":                             "extends: job",
			"builtin/job.yaml":                      job,
			"builtin/modules/rules.yaml":            "exports: [kept]\nguards: { kept: true }",
			"builtin/released/1/job.yaml":           job,
			"builtin/released/1/modules/rules.yaml": "exports: [kept, gone]\nguards: { kept: true, gone: true }",
		}
		if texts[files[0]] = files[1]; want == "error" {
			texts["builtin/released/1/job.yaml"] = idle
		}
		got := "error"
		if program, err := project(t, texts).Load("mine"); err == nil {
			kept, _ := program.Flow("mine").Named("m.kept")
			got = kept.Expr.Pos.File
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", files, got, want)
		}
	}
}

func TestListsAndModulesCannotMultiplyWithoutEnd(t *testing.T) {
	lists, modules := "on: { go: { do: l12 } }\nactions:\n  l0: [say: a]\n", map[string]string{"main.yaml": "use: { m: m12 }\n" + idle}
	modules["builtin/modules/m0.yaml"] = "exports: [x]\nlet: { x: 1 }"
	for i := range 12 {
		lists += fmt.Sprintf("  l%d: [l%[2]d, l%[2]d, l%[2]d, l%[2]d]\n", i+1, i)
		modules[fmt.Sprintf("builtin/modules/m%d.yaml", i+1)] = fmt.Sprintf("exports: [x]\nlet: { x: 1 }\nuse: { a: m%d, b: m%[1]d, c: m%[1]d }", i)
	}
	for _, files := range []map[string]string{{"main.yaml": lists + idle}, modules} {
		if _, err := project(t, files).Load("main"); err == nil || !strings.Contains(err.Error(), "more than the limit") {
			t.Errorf("got %v", err)
		}
	}
}
