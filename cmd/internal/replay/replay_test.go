package replay

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flowgate/flowgate/actions"
	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/flows"
	"github.com/flowgate/flowgate/guards"
	"github.com/flowgate/flowgate/internal/sessionlog"
)

// everyday is the setup of a project as `init` leaves it.
func everyday(tb testing.TB) *Setup {
	tb.Helper()
	root := tb.TempDir()
	write(tb, filepath.Join(root, ".flowgate", "rules.yaml"), "include: [guardrails]\n")
	project := &runner.Runner{Dir: root, Builtin: flows.Builtin(), Library: func() *flow.Library {
		return &flow.Library{Functions: guards.Functions(), Actions: actions.All()}
	}}
	setup := &Setup{
		Files: project.ProjectFiles(), Folders: []string{root}, Examples: 3, Progress: func(int64, int64) {},
		PromptCommand: func(engine.Event) (engine.Event, bool) { return engine.Event{}, false },
		ShellCommand:  func([]string) engine.Event { return engine.Event{} },
	}
	var err error
	if setup.Flow, err = project.Loader().Load("everyday"); err != nil {
		tb.Fatal(err)
	}
	if setup.Rules, err = project.Rules(); err != nil {
		tb.Fatal(err)
	}
	return setup
}

func write(tb testing.TB, path, content string) {
	tb.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		tb.Fatal(err)
	}
}

func play(tb testing.TB, setup *Setup, path string) Report {
	tb.Helper()
	sessions, _, err := sessionlog.Open([]string{path})
	if err != nil {
		tb.Fatal(err)
	}
	return setup.Play(sessions)
}

// madeUpLog has turns of eleven calls, each with a result of some size. Every turn has one refusal.
func madeUpLog(turns, resultBytes int) string {
	type object = map[string]any
	var log strings.Builder
	out := json.NewEncoder(&log)
	line := func(kind string, content any, details object) {
		_ = out.Encode(object{"type": kind, "sessionId": "s", "cwd": "/home/me/p", "message": object{"content": content}, "toolUseResult": details})
	}
	filler := strings.Repeat("// A line of no meaning.\n", resultBytes/25)
	call := func(tool string, input, details object) {
		id := fmt.Sprint(log.Len())
		line("assistant", []object{{"type": "tool_use", "id": id, "name": tool, "input": input}}, nil)
		line("user", []object{{"type": "tool_result", "tool_use_id": id, "content": filler}}, details)
	}
	for turn := range turns {
		line("user", "Go on.", nil)
		file := fmt.Sprintf("/home/me/p/part%d_test.go", turn%20)
		for range 3 {
			call("Read", object{"file_path": file}, object{"file": object{"content": filler}})
		}
		for i := range 2 {
			call("Edit", object{"file_path": file, "old_string": "package p\n", "new_string": fmt.Sprintf("package p\nfunc Test%d_%d(t *testing.T) {}\n", turn, i)}, object{"originalFile": "package p\n" + filler})
		}
		for _, command := range []string{"rg -n Test | head", "go test ./... 2>&1 | tail", "git diff", "git commit -am 'test: more'", "mv a.go b.go", "git push --force"} {
			call("Bash", object{"command": command}, object{"stdout": filler})
		}
	}
	return log.String()
}

// BenchmarkPlay reads about as many bytes for each call as real logs have.
func BenchmarkPlay(b *testing.B) {
	const turns = 100
	setup, path, log := everyday(b), filepath.Join(b.TempDir(), "log.jsonl"), madeUpLog(turns, 4000)
	write(b, path, log)
	b.SetBytes(int64(len(log)))
	b.ReportAllocs()
	for b.Loop() {
		if report := play(b, setup, path); report.EditingTurns != (Turns{turns, turns}) {
			b.Fatalf("got %+v", report)
		}
	}
}

// Whatever the log, the figures add up and the project stays as it was.
func FuzzPlay(f *testing.F) {
	f.Add(madeUpLog(1, 0))
	for _, host := range []string{"claude", "codex"} {
		log, err := os.ReadFile("../../../internal/sessionlog/testdata/" + host + ".jsonl")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(log))
	}
	setup, path := everyday(f), filepath.Join(f.TempDir(), "log.jsonl")
	f.Fuzz(func(t *testing.T, log string) {
		write(t, path, log)
		r := play(t, setup, path)
		if r.Turns.Interrupted > r.Turns.Total || r.EditingTurns.Total > r.Turns.Total || r.Lines.Damaged+r.Lines.Unknown > 0 && r.Lines.Total == 0 {
			t.Errorf("got %+v", r)
		}
		if entries, _ := os.ReadDir(setup.Folders[0]); len(entries) != 1 {
			t.Errorf("the project now holds %v", entries)
		}
	})
}

// Where the log shows a file whole, undoing its changes gives each earlier text exactly.
func TestEarlierTextsComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.StringMatching(`[ab\n]{0,8}`)
		h := newHistory()
		f := h.learn("a", true, words.Draw(t, "first")+"\n", true)
		texts := []string{f.text}
		for range rapid.IntRange(1, 8).Draw(t, "changes") {
			if old, text := words.Draw(t, "old"), words.Draw(t, "new"); old != "" && strings.Contains(f.text, old) {
				rapid.SampledFrom([]func(*file, string, string){h.replace, h.replaceAll}).Draw(t, "how")(f, old, text)
			} else {
				h.rewrite(f, text)
			}
			texts = append(texts, f.text)
		}
		for at, want := range texts {
			if got := f.textAt(moment(at)); got != want || len(h.differing(moment(at))) > 0 != (want != f.text) {
				t.Fatalf("at %d the text was %q, not %q; it is now %q", at, want, got, f.text)
			}
		}
	})
}

func TestALongSessionLetsGoOfItsTexts(t *testing.T) {
	h := newHistory()
	f, large := h.learn("a", false, "", true), strings.Repeat("x", mostHeldBytes/8)
	for i := range 10 {
		h.rewrite(f, large+fmt.Sprint(i))
	}
	held := len(f.text)
	for _, c := range f.changes {
		held += len(c.old) + len(c.new)
	}
	if held > mostHeldBytes || !f.differsFrom(1) || f.existedAt(0) {
		t.Errorf("%d bytes are held, of a file that changed: %t, and was there at first: %t", held, f.differsFrom(1), f.existedAt(0))
	}
}
