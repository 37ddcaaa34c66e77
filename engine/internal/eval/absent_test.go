package eval_test

import (
	"strings"
	"testing"

	"github.com/flowgate/flowgate/engine/sim"
)

// walk begins a flow with some named values, in a project with one file of data.
func walk(t *testing.T) *sim.Walk {
	t.Helper()
	program := load(t, map[string]string{"flows/main.yaml": `
let:
  d: data("state.json")
  status: d.status
  failed: d.status == "fail"
initial: work
states: { work: { on: { go: { require: [not failed, status != ""], to: done } } }, done: { final: pass } }`})
	w, _, err := sim.NewWalk(program, nil)
	if err == nil {
		_, err = w.Do(`file state.json {"n": 1, "review": {}, "jobs": [{"status": "ok"}, {}]}`)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAbsentDataNeverPassesAndIsNamed(t *testing.T) {
	w := walk(t)
	for field, sources := range map[string][]string{
		"status": {
			`d.status != "fail"`, `status != "fail"`, `get(d, "status") != "fail"`, `let s = d.status; s != "fail"`,
			`string(d.status) != "fail"`, `lower(string(d.status)) not in ["fail"]`, `toJSON(d.status) != "1"`,
			`"is " + string(d.status) != "is fail"`, `not (string(d.status) matches "fail")`, `(d.other ?? d.status) != "fail"`,
			`not (d.status == "fail" or d.n == 2)`, `all([d.status], # != "fail")`,
			`not d.status`, `d.status and true`, `d.status ? false : true`, `d.status + (d.other ?? 1) > 0`, `d.other == d.status`,
			`len(d.status) == 0`, `none(d.status, #)`, `join(d.status) == ""`, `len(keys(d.status)) == 0`, `int(d.status) == 0`,
			`len(uniq(d.status)) == 0`, `len(outside(d.status, "src/**")) == 0`, `len(without(d.status, ["a"])) == 0`,
		},
		"review.status":  {`d.review.status != "fail"`, `d.review?.status not in ["fail"]`},
		"check":          {`d.check.status == "ok"`, `d.check?.by.name != "me"`},
		"jobs[1].status": {`all(d.jobs, .status != "fail")`, `none(d.jobs, .status == "fail")`, `not any(d.jobs, .status == "fail")`},
	} {
		for _, source := range sources {
			want := "the field " + field + ` of data("state.json") is absent`
			if value, err := w.Eval(source); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%s gave %v, %v; want %s", source, value, err, want)
			}
		}
	}
	for source, want := range map[string]string{
		`first(files("none")) != "a"`:             "the result of first() is absent",
		`doc("a.md").frontmatter.state != "open"`: `the field frontmatter.state of doc("a.md") is absent`,
		`not data("gone.json").failed`:            "gone.json does not exist",
	} {
		if value, err := w.Eval(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, %v; want %s", source, value, err, want)
		}
	}
}

func TestAFlowMayExpectDataToBeAbsent(t *testing.T) {
	w := walk(t)
	for _, source := range []string{
		`(d.check?.status ?? "new") != "fail"`, `not (d.check?.status != nil)`, `d.status == nil`, `type(d.status) != "string"`,
		`string(d.status ?? "") != "fail"`, `not (d.status != nil and d.status == "fail")`, `not failed`,
		`(string(d.status) matches "^[0-9]+$" ? 1 : 2) == 2`, `any(d.jobs, .status == "ok")`, `d.n == d.n`,
	} {
		if value, err := w.Eval(source); value != true || err != nil {
			t.Errorf("%s gave %v, %v", source, value, err)
		}
	}
}

func TestARefusalSeesThroughAModule(t *testing.T) {
	w, _, err := sim.NewWalk(load(t, map[string]string{
		"modules/inner.yaml": "exports: [ready]\nparams: { ok: false }\nguards: { ready: hidden, hidden: params.ok }",
		"modules/outer.yaml": "exports: [ready]\nparams: { ok: false }\nuse: { inner: { module: inner, with: { ok: '{{ params.ok }}' } } }\nguards: { ready: inner.ready }",
		"flows/main.yaml": `
use: { gate: { module: outer, with: { ok: '{{ exists("a.md") }}' } } }
guards: { all_done: gate.ready }
initial: work
states: { work: { on: { go: { require: all_done, to: done } } }, done: { final: pass } }`,
	}), nil)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := w.Exits()[0].Why, "gate.ready: exists(\"a.md\") is false\n  a.md does not exist"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
