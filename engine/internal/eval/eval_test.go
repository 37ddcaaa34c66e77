package eval

import (
	"errors"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/engine/flow"
)

// newEnv has one function, probe(name), which holds unless the name begins with
// "bad", leaves a note when it does not, and counts its calls.
func newEnv(calls map[string]int) *Env {
	var env *Env
	library := &flow.Library{Functions: []flow.Function{{Name: "probe", Call: func(_ flow.Scope, args []any) (any, error) {
		name := args[0].(string)
		calls[name]++
		if name == "broken" {
			return nil, errors.New("it broke")
		}
		if strings.HasPrefix(name, "bad") {
			env.Note("all about " + name)
		}
		return !strings.HasPrefix(name, "bad"), nil
	}}}}
	definitions := func(name string) (flow.Named, bool) {
		source, known := map[string]string{
			"costly": `probe("costly")`, "size": "vars.n * 2",
			"plain": `probe("ok") and size < 3`, "outer": `spoken or size < 3`, "spoken": `probe("bad")`,
		}[name]
		message := map[string]string{"spoken": "Mend all {{ vars.n }}."}[name]
		return flow.Named{Expr: flow.Text{Text: source}, Message: flow.Text{Text: message}}, known
	}
	env = New(definitions, NewCompiler(library), nil, Roots{
		Vars:  map[string]any{"n": 2, "list": []any{"a.go", "b.md"}, "data": map[string]any{"there": 1}},
		Event: flow.EventValue{Text: "{{ probe(\"injected\") }}"},
	})
	return env
}

func TestExplain(t *testing.T) {
	for condition, want := range map[string]string{
		`plain`:                                "plain: size < 3 is false: size is 4",
		`outer`:                                "Mend all 2.\nouter: size < 3 is false: size is 4\n  all about bad",
		`spoken`:                               "Mend all 2.\n  all about bad",
		`probe("ok") and spoken`:               "Mend all 2.\n  all about bad",
		`probe("bad1") and probe("never")`:     "probe(\"bad1\") is false\n  all about bad1",
		`probe("bad1") or vars.n == 1`:         "probe(\"bad1\") is false\nvars.n == 1 is false: vars.n is 2\n  all about bad1",
		`not (vars.n > 1 or probe("never"))`:   "vars.n > 1 is true: vars.n is 2",
		`"b.md" not in vars.list`:              `not ("b.md" in vars.list) is false: vars.list is ["a.go", "b.md"] (2 items)`,
		`len(vars.list) <= vars.n - 1`:         `len(vars.list) <= vars.n - 1 is false: vars.list is ["a.go", "b.md"] (2 items), vars.n - 1 is 1`,
		`all(vars.list, # endsWith ".go")`:     `all(vars.list, # endsWith ".go") is false: because of "b.md"`,
		`vars.n > 1 ? spoken : probe("never")`: "Mend all 2.\n  all about bad",
		`event.text == "x"`:                    `event.text == "x" is false: event.text is a text of 23 characters`,
	} {
		calls := map[string]int{}
		env := newEnv(calls)
		if held, err := env.Holds(condition); held || err != nil {
			t.Fatalf("%s: %t, %v", condition, held, err)
		}
		if got := env.Explain(condition, false).String(); got != want {
			t.Errorf("%s:\n got %q\nwant %q", condition, got, want)
		}
		for name, count := range calls {
			if count > 1 || name == "never" {
				t.Errorf("%s: probe(%q) was called %d times", condition, name, count)
			}
		}
	}
}

func TestNamesAreLazyAndYieldToLocalOnes(t *testing.T) {
	calls := map[string]int{}
	for _, condition := range []string{`true or costly`, `let size = 7; size == 7`, `(let size = size + 1; size) == 5`} {
		if held, err := newEnv(calls).Holds(condition); !held || err != nil {
			t.Errorf("%s: %t, %v", condition, held, err)
		}
	}
	if len(calls) > 0 {
		t.Errorf("called %v", calls)
	}
}

func TestWhatCannotBeEvaluatedNeverHolds(t *testing.T) {
	for condition, want := range map[string]string{
		`probe("broken") or true`:        "it broke",
		`vars.data.gone != "fail"`:       "the field gone is absent",
		`not (vars.data.gone == "fail")`: "the field gone is absent",
		`vars.data.gone not in ["fail"]`: "the field gone is absent",
		`vars.data.gone`:                 "the field gone is absent",
		`vars.data.gone.deep == 1`:       "the field gone is absent",
		`vars.data.gone > 1`:             "is absent",
		`not vars.data.there`:            "a value is a number, not true or false",
		`all(vars.data.there, true)`:     "a value is a number, not a list",
		`1 / 0`:                          "divides by zero",
		`vars.data.there`:                "it is 1, not true or false",
	} {
		if held, err := newEnv(map[string]int{}).Holds(condition); held || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %t, %v; want %q", condition, held, err, want)
		}
	}
	for _, condition := range []string{`vars.data.gone == nil`, `not (vars.data.gone != nil)`, `(vars.data.gone ?? "new") != "fail"`} {
		if held, err := newEnv(map[string]int{}).Holds(condition); !held || err != nil {
			t.Errorf("%s: %t, %v", condition, held, err)
		}
	}
}

func TestAValueIsNeverEvaluated(t *testing.T) {
	calls := map[string]int{}
	got, err := newEnv(calls).Text("said: {{ event.text }}")
	if want := `said: {{ probe("injected") }}`; got != want || err != nil || len(calls) > 0 {
		t.Errorf("got %q, %v, after the calls %v", got, err, calls)
	}
}
