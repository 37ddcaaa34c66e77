package diagram_test

import (
	"flag"
	"html"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/flow/diagram"
	"github.com/flowgate/flowgate/guards"
)

var update = flag.Bool("update", false, "rewrite the expected diagrams")

func load(t *testing.T, name string) *flow.Program {
	t.Helper()
	loader := flow.Loader{Library: &flow.Library{Functions: guards.Functions()}, Root: t.TempDir(), Builtin: os.DirFS("testdata")}
	program, err := loader.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestDiagrams(t *testing.T) {
	move := func(flow, from, to string) engine.Move { return engine.Move{Flow: flow, From: from, To: to} }
	run := diagram.Options{History: []diagram.Step{
		{Event: engine.Event{Name: engine.RunStart}, Moves: []engine.Move{move("outer", "", "plan")}},
		{Event: engine.Event{Name: flow.Prompt}, Moves: []engine.Move{move("outer", "plan", "build"), move("inner", "", "red")}},
		{Event: engine.Event{Name: engine.RunGoto}, Moves: []engine.Move{move("outer", "build", "polish"), move("inner", "", "red")}},
		{Event: engine.Event{Name: flow.Stop}, Moves: []engine.Move{move("inner", "red", "green")}},
	}}
	outer := load(t, "outer")
	for file, got := range map[string]string{
		"outer.mmd":      diagram.Mermaid(outer, diagram.Options{}),
		"conditions.mmd": diagram.Mermaid(outer, diagram.Options{Conditions: true}),
		"flat.mmd":       diagram.Mermaid(outer, diagram.Options{Depth: 1}),
		"run.mmd":        diagram.Mermaid(outer, run),
		"run.dot":        diagram.DOT(outer, run),
		"markup.mmd":     diagram.Mermaid(load(t, "markup"), diagram.Options{Conditions: true}),
	} {
		if *update {
			if err := os.WriteFile("testdata/"+file, []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile("testdata/" + file)
		if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got); -update rewrites it\n%s", file, err, diff)
		}
	}
}

func TestGraphvizShowsALabelAsItWasWritten(t *testing.T) {
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip(err)
	}
	program := load(t, "markup")
	dot := exec.Command("dot", "-Tsvg")
	dot.Stdin = strings.NewReader(diagram.DOT(program, diagram.Options{Conditions: true}))
	svg, err := dot.Output()
	if err != nil {
		t.Fatal(err)
	}
	var shown []string
	for _, match := range regexp.MustCompile(`>([^<]*)</text>`).FindAllSubmatch(svg, -1) {
		shown = append(shown, strings.Fields(html.UnescapeString(string(match[1])))...)
	}
	want := strings.TrimSpace(program.Flow("markup").State("end").Transitions("go")[0].If.Text)
	if got := strings.Join(shown, " "); !strings.Contains(got, want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
