package flow_test

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flowgate/flowgate/engine/flow"
)

// Each built-in's description tells which of its texts was loaded.
func firstRelease() map[string]string {
	return map[string]string{
		"base.yaml": "description: old\nlet: { risky: 'true' }\ninitial: done\nstates: { done: { final: pass } }",
		"job.yaml": `{ extends: base, description: old, params: { size: 3, globs: [a] }, vars: { was: 0 },
			guards: { few: params.size > 0, tidy: 'true' }, events: { waive: { by: human } }, initial: work,
			states: { work: { on: { go: { require: [few, tidy], to: done }, waive: done } }, spare: {} } }`,
		"top.yaml": "description: old\ninitial: a\nstates: { a: { flow: job, with: { size: 2 } } }",
	}
}

// upgraded is a project with the second release's built-ins.
func upgraded(t *testing.T, files map[string]string) flow.Loader {
	t.Helper()
	all := map[string]string{
		"builtin/base.yaml": "description: new\nlet: { limit: 2 * unit, unit: 1 }\ninitial: done\nstates: { done: { final: pass } }",
		"builtin/job.yaml": `{ extends: base, description: new, params: { size: 3, strict: true }, vars: { count: 0 },
			guards: { few: len(authored()) < limit }, initial: work,
			states: { work: { on: { go: [{ require: few, do: { note: Done. }, to: done }] } } } }`,
		"builtin/top.yaml":   "description: new\nlet: { easy: 'true' }\ninitial: a\nstates: { a: { flow: job, with: { size: 2, strict: false } } }",
		"builtin/daily.yaml": "extends: top\nalways: { if: easy and false, to: a }",
	}
	for name, text := range firstRelease() {
		all["builtin/released/1/"+name] = strings.ReplaceAll(text, "\t", " ")
	}
	all["builtin/job.yaml"] = strings.ReplaceAll(all["builtin/job.yaml"], "\t", " ")
	maps.Copy(all, files)
	loader := project(t, all)
	loader.Library.Functions = append(loader.Library.Functions, authored())
	loader.Library.Actions = append(loader.Library.Actions, flow.Action{Name: "note", Yields: true})
	return loader
}

func textsOf(p *flow.Program) (texts string) {
	for _, name := range p.FlowNames() {
		texts += " " + name + ":" + p.Flow(name).Description + strings.Repeat("*", len(p.Flow(name).Notes))
	}
	return strings.TrimSpace(texts)
}

func TestAFlowFallsBackOnlyAsFarAsItMust(t *testing.T) {
	oldJob := strings.ReplaceAll(firstRelease()["job.yaml"], "\t", " ")
	// A star in want marks a flow with a note.
	for _, test := range []struct{ file, text, load, want, warning string }{
		{"job.yaml", "extends: job\nguards: { few: 'true' }", "top", "job:new top:new", ""},
		{"job.yaml", "extends: job\nguards: { few: 'authored' }\nlet: { authored: 'true' }", "job", "job:new", ""},
		{"job.yaml", "extends: job\nguards: { authored: 'true' }\non: { x: { if: authored } }", "job", "job:new", ""},
		{"job.yaml", "extends: job\nstates: { work: { on: { go: [done] } } }", "job", "job:new", ""},
		{"job.yaml", "extends: job\non: { x: { if: tidy } }", "daily", "daily:new job:old*", `job.yaml:2:16: warning: job loads on an earlier release's built-in text, because with the current one: unknown name "tidy"`},
		{"mine.yaml", "extends: job\nguards: { tidy: 'false' }", "mine", "mine:old*", "guards.tidy is gone"},
		{"mine.yaml", "extends: job\nvars: { was: 1 }", "mine", "mine:old*", "vars.was is gone"},
		{"mine.yaml", "extends: job\nparams: { globs+: b }", "mine", "mine:old*", "params.globs is gone"},
		{"mine.yaml", "extends: job\nevents: { waive: null }", "mine", "mine:old*", "events.waive is gone"},
		{"mine.yaml", "extends: job\nstates: { spare: null }", "mine", "mine:old*", "states.spare is gone"},
		{"mine.yaml", "extends: job\nstates: { work: { on: { waive: work } } }", "mine", "mine:old*", "states.work.on.waive is gone"},
		{"mine.yaml", "extends: job\nstates: { work: { on: { go: { require: 'true' } } } }", "mine", "mine:old*", "states.work.on.go has another shape"},
		// A name of the person's own that the built-in has taken since.
		{"mine.yaml", "extends: job\nparams: { strict: false }\non: { x: { if: params.strict } }", "mine", "mine:old*", "params.strict is also the built-in's"},
		{"mine.yaml", "extends: job\nlet: { limit: 9 }\non: { x: { if: limit > 0 } }", "mine", "mine:old*", "let.limit is also the built-in's"},
		{"mine.yaml", "extends: job\noverrides: [strict]\nparams: { strict: false }\non: { x: { if: params.strict } }", "mine", "mine:new", ""},
		{"mine.yaml", "extends: job\nparams: { strict: false }", "mine", "mine:new", ""},
		// This one was written for the current text, and only happens to reuse a name.
		{"mine.yaml", "extends: job\nguards: { tidy: params.strict }\non: { x: { if: tidy } }", "mine", "mine:new", ""},
		// Current built-ins stay on top of a frozen base or a copy, which gains their new names.
		{"base.yaml", "extends: base\nlet: { risky: 'false' }\non: { x: { if: risky } }", "top", "job:new* top:new", "let.risky is gone"},
		{"base.yaml", firstRelease()["base.yaml"] + "\non: { x: { if: risky } }", "top", "job:new top:new", ""},
		{"top.yaml", firstRelease()["top.yaml"], "daily", "daily:old job:new", ""},
		{"job.yaml", strings.Replace(oldJob, ", spare: {}", "", 1), "top", "job:old top:new", ""},
		// A nested built-in falls back for the flow that runs it, and any for the config.
		{"mine.yaml", "initial: a\nstates: { a: { flow: job, with: { globs: [b] } } }", "mine", "job:old* mine:", `has no param "globs"`},
		{"mine.yaml", "initial: a\nstates: { a: { flow: job, on: { flow.pass: { if: event.data.was > 0 } } } }", "mine", "job:old* mine:", `"was"`},
		{".flowgate/config.yaml", "params: { job: { globs: [b] } }", "daily", "daily:new job:old*", `config.yaml:1:18: warning: job loads`},
	} {
		t.Run(test.text, func(t *testing.T) {
			loader := upgraded(t, map[string]string{test.file: test.text})
			if got := textsOf(load(t, loader, test.load)); got != test.want {
				t.Errorf("loaded %s, want %s", got, test.want)
			}
			got, found := validate(t, loader)
			if test.warning == "" && strings.Contains(got, "earlier release") || !strings.Contains(got, test.warning) ||
				slices.ContainsFunc(found, func(d flow.Diagnostic) bool { return !d.Warning }) {
				t.Errorf("validate says:\n%s", got)
			}
		})
	}
}

func TestAnOverrideIsNeverDroppedInSilence(t *testing.T) {
	loader := upgraded(t, map[string]string{
		"job.yaml":              "extends: job\nguards: { tidy: 'false' }",
		".flowgate/config.yaml": "params: { job: { strict: false } }",
	})
	if _, err := loader.Load("job"); err == nil || !strings.Contains(err.Error(), "job.yaml:2:11: guards.tidy is gone") || !strings.Contains(err.Error(), `"strict"`) {
		t.Errorf("got %v", err)
	}
}

func TestASharedBaseFallsBackAlone(t *testing.T) {
	loader := upgraded(t, map[string]string{
		"base.yaml":        "extends: base\nlet: { risky: 'false' }",
		"builtin/top.yaml": "extends: base\ndescription: new\ninitial: a\nstates: { a: { flow: job } }",
	})
	if got := textsOf(load(t, loader, "top")); got != "job:new* top:new*" {
		t.Errorf("loaded %s", got)
	}
}

func TestShowAndListFollowTheFallback(t *testing.T) {
	loader := upgraded(t, map[string]string{"mine.yaml": "extends: job\non: { x: { if: tidy } }"})
	if shown, err := loader.Show("mine"); err != nil || !strings.Contains(shown, "# extends <built-in>/released/1/job.yaml\n# extends <built-in>/released/1/base.yaml") {
		t.Errorf("%v\n%s", err, shown)
	}
	var names []string
	for _, listing := range loader.List() {
		if names = append(names, listing.Name); listing.Errors > 0 {
			t.Errorf("%+v", listing)
		}
	}
	if got := strings.Join(names, " "); got != "base daily job mine top" {
		t.Errorf("listed %s", got)
	}
}

func TestAMistakeIsStillAMistake(t *testing.T) {
	for text, want := range map[string]string{
		"extends: job\non: { x: { if: tidy }, y: { if: oops } }":                    `mine.yaml:2:33: unknown name "oops"`,
		"extends: job\non: { x: { if: params.strict }, y: { if: oops } }":           `mine.yaml:2:42: unknown name "oops"`,
		"initial: a\nstates: { a: { flow: job, with: { oops: 1, strict: true } } }": `no param "oops"`,
	} {
		_, err := upgraded(t, map[string]string{"mine.yaml": text}).Load("mine")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), "mine.yaml") != 1 {
			t.Errorf("%s\ngave %v", text, err)
		}
	}
}

func TestBuiltinsOutliveAnEmbeddersNames(t *testing.T) {
	for name, hide := range map[string]func(*flow.Library){
		"action": func(l *flow.Library) { l.Actions = append(l.Actions, flow.Action{Name: "note"}) },
		"function": func(l *flow.Library) {
			l.Functions = append(l.Functions, flow.Function{Name: "authored", Signatures: []any{new(func() []string)}})
		},
	} {
		loader := upgraded(t, map[string]string{"builtin/theirs.yaml": "initial: a\nstates: { a: { enter: { note: '{{ authored() }}' }, flow: daily } }"})
		hide(loader.Library)
		if got, want := textsOf(load(t, loader, "theirs")), "daily:new job:old* theirs:"; got != want {
			t.Errorf("with their own %s: loaded %s, want %s", name, got, want)
		}
	}
}

func TestAReloadKeepsTheBuiltins(t *testing.T) {
	loader := upgraded(t, map[string]string{"job.yaml": "extends: job"})
	before, builtin := loader, fstest.MapFS{}
	for name, text := range firstRelease() {
		builtin[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "\t", " "))}
	}
	before.Builtin = builtin
	began := load(t, before, "top")
	if !loader.Stale(began) || loader.Edited(began) {
		t.Error("an upgrade makes a program stale, and is no edit")
	}
	if !slices.ContainsFunc(slices.Collect(loader.Pins("top")), func(pin []byte) bool { return bytes.Equal(pin, began.Encode()) }) {
		t.Error("the pin cannot be made again")
	}
	overlay := filepath.Join(loader.Root, ".flowgate/flows/job.yaml")
	reload := func(p *flow.Program, text, want string) {
		t.Helper()
		write(t, overlay, text)
		pinned, err := flow.DecodeProgram(p.Encode(), loader.Library)
		if err != nil || !loader.Edited(pinned) {
			t.Fatalf("the edit went unnoticed: %v", err)
		}
		if reloaded, err := loader.Reload(pinned); err != nil || textsOf(reloaded) != want {
			t.Errorf("reloaded %+v, %v; want %s", reloaded, err, want)
		}
	}
	reload(began, "extends: job\nguards: { tidy: 'false' }", "job:old top:old")
	// A run that began on a fallback stays on it, although the need has gone.
	reload(load(t, loader, "top"), "extends: job", "job:old* top:new")

	builtin["top.yaml"].Data = append(builtin["top.yaml"].Data, "\n# Never released."...)
	if _, err := loader.Reload(load(t, before, "top")); err == nil || !strings.Contains(err.Error(), "does not have") {
		t.Errorf("with unknown built-ins: %v", err)
	}
}
