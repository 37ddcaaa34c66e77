package eval_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/actions"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/eval"
	"github.com/flowgate/flowgate/guards"
)

// load loads main, and reads it back from its pin.
func load(t *testing.T, files map[string]string) *flow.Program {
	t.Helper()
	library := &flow.Library{Functions: guards.Functions(), Actions: actions.All()}
	loader := flow.Loader{Library: library, Root: t.TempDir(), Builtin: os.DirFS("../../flow/testdata")}
	for name, content := range files {
		path := filepath.Join(loader.Root, ".flowgate", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	program, err := loader.Load("main")
	if err == nil {
		program, err = flow.DecodeProgram(program.Encode(), library)
	}
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// pinned gives main, which extends the modular fixture.
func pinned(t *testing.T, files map[string]string, vars map[string]any) (*flow.Flow, *eval.Env) {
	t.Helper()
	files["flows/main.yaml"] = "extends: modular\n" + files["flows/main.yaml"]
	program := load(t, files)
	f := program.Flow("main")
	var err error
	env := eval.New(f.Named, eval.NewCompiler(program.Library), nil, eval.Roots{Params: map[string]any{"limit": 2}, Vars: vars})
	for _, variable := range f.Vars {
		if vars[variable.Name] == nil {
			if vars[variable.Name], err = env.Render(variable.Default.Data); err != nil {
				t.Fatal(err)
			}
		}
	}
	return f, env
}

func TestModulesKeepTheirVarsApart(t *testing.T) {
	vars := map[string]any{}
	f, _ := pinned(t, map[string]string{}, vars)
	want := map[string]any{
		"size": 10, "rows": []any{map[string]any{"if": "a", "text": "b"}},
		"commits.count": 0, "commits.log": []any{}, "other.count": 0, "other.log": []any{},
	}
	if diff := cmp.Diff(want, vars); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(flow.Tracking{Start: true, States: []string{"work"}}, f.Tracking); diff != "" {
		t.Errorf("only the state that is passed to a part in use is tracked:\n%s", diff)
	}
}

func TestTextsAndActionsByCase(t *testing.T) {
	for count, want := range map[int][]string{
		0: {"Task\n0 of 2; 2 LEFT", "block", "set commits.count 1", "set commits.log 2", "run echo '2 LEFT'", "say "},
		2: {"Task\n2 of 2; begun", "allow", "set commits.count 3", "set commits.log 0", "run echo last 'none left'", "say Done."},
	} {
		f, env := pinned(t, map[string]string{}, map[string]any{"commits.count": count})
		var got []string
		fill := func(prefix string, render func(string) (string, error), template string) {
			text, err := render(template)
			if err != nil {
				t.Error(err)
			}
			got = append(got, prefix+text)
		}
		state := f.State("work")
		fill("", env.Text, state.Instructions.Text)
		fill("", env.Text, state.Stop)
		for _, call := range state.Transitions("step")[0].Do {
			render := env.Text
			if call.Name == "run" {
				render = env.ShellLine
			}
			fill(strings.TrimSpace(call.Name+" "+call.Args[0].Name)+" ", render, call.Args[0].Value.Data.(string))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestOverrides(t *testing.T) {
	const overlay = "extends: counter\nlet: { left: 7 }\nguards: { full: { expr: left < 3 or super } }"
	for _, test := range []struct{ flow, module, condition, want string }{
		{condition: "commits.full", want: "2 to go. Tags: a, b."},
		{condition: "mood == 1", want: "mood == 1 is false: mood is 0"},
		{flow: "use: { commits: { with: { limit: 9, tags: [] } } }", condition: "commits.full", want: "9 to go."},
		{flow: "let: { left: super * 2 }", condition: "commits.full", want: "4 to go. Tags: a, b."},
		{flow: "guards: { other.full: { message: 'Mine: {{ left }}.' } }", condition: "other.full", want: "Mine: 2."},
		{flow: "guards: { other.full: left > 5 }", condition: "other.full", want: "5 to go."},
		{flow: "guards: { other.full: left > 5 or super }", condition: "other.full", want: "other.full: left > 5 is false: left is 2\n5 to go."},
		{flow: "let: { other.label: { text: 'my {{ super }}' } }", condition: `other.label == ""`, want: `other.label == "" is false: other.label is "my 5 LEFT"`},
		{flow: "let: { super: 1, left: super + 2 }", condition: "commits.full", want: "3 to go. Tags: a, b."},
		{module: overlay, condition: "other.full", want: "other.full: left < 3 is false: left is 7\n5 to go."},
		{module: "extends: counter\nparams: { tags: ['{{ own }}'] }\nlet: { own: '\"x\"' }", condition: "other.full", want: "5 to go. Tags: x."},
	} {
		files := map[string]string{"flows/main.yaml": test.flow}
		if test.module != "" {
			files["modules/counter.yaml"] = test.module
		}
		_, env := pinned(t, files, map[string]any{})
		if held, err := env.Holds(test.condition); held || err != nil {
			t.Errorf("%+v: %t, %v", test, held, err)
		}
		if got := env.Explain(test.condition, false).String(); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestSharedOperands(t *testing.T) {
	for source, want := range map[string]any{
		`1 < len(without(["a", "b"], [])) < 5`: true,
		`1 < commits.count + left + 3 < 5`:     false,
		`"" ?: "d"`:                            "d",
		`other.label ?: "d"`:                   "5 LEFT",
		`get({}, "x") ?: sentence`:             "0 of 2",
		`{a: false}?.a ? {b: 1}?.b : 2`:        2,
		`let a = left; 1 < a * 1 < 3`:          true,
	} {
		_, env := pinned(t, map[string]string{"flows/main.yaml": "let: { probe: '" + source + "' }"}, map[string]any{})
		if got, err := env.Value("probe"); got != want || err != nil {
			t.Errorf("%s: %v, %v", source, got, err)
		}
	}
}
