package cmd_test

import (
	"fmt"
	"log"
	"os"
	"strings"
	"testing/fstest"

	"github.com/flowgate/flowgate/cmd"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/sim"
)

// words is a function that counts the words of a file.
var words = flow.Function{
	Name:       "words",
	Signatures: []any{new(func(path string) int)},
	Call: func(scope flow.Scope, args []any) (any, error) {
		text, err := scope.World().ReadFile(fmt.Sprint(args[0]))
		return len(strings.Fields(string(text))), err
	},
}

// walk starts a flow on an empty, made-up project.
func walk(library flow.Library, source string) *sim.Walk {
	loader := flow.Loader{Library: &library, Builtin: fstest.MapFS{"essay.yaml": {Data: []byte(source)}}}
	program, err := loader.Load("essay")
	if err != nil {
		log.Fatal(err)
	}
	w, _, err := sim.NewWalk(program, nil)
	if err != nil {
		log.Fatal(err)
	}
	return w
}

// do plays a line of sim.WalkHelp.
func do(w *sim.Walk, line string) sim.Played {
	played, err := w.Do(line)
	if err != nil {
		log.Fatal(err)
	}
	return played
}

// This is all of a program's main function.
func ExampleMain() {
	os.Exit(cmd.Main(flow.Library{Functions: []flow.Function{words}}))
}

// A function reads the project through its scope, so it works on a made-up one too.
func Example_function() {
	w := walk(flow.Library{Functions: []flow.Function{words}}, "{ initial: write, states: { write: {} } }")
	do(w, "write essay.md Brevity is best.")
	fmt.Println(w.Eval(`words("essay.md")`))
	// Output: 3 <nil>
}

// An action gets its argument with the placeholders filled in.
func Example_action() {
	cheer := flow.Action{Name: "cheer", Shape: flow.TakesText, Do: func(actor flow.Actor, args map[string]any) error {
		actor.Notify(strings.ToUpper(fmt.Sprint(args[""])))
		return nil
	}}
	w := walk(flow.Library{Actions: []flow.Action{cheer}}, `
initial: write
states:
  write:
    on:
      page: { do: [cheer: "page {{ 1 + 1 }} is done"] }
`)
	fmt.Println(do(w, "fire page").Events[0].ToPerson)
	// Output: flowgate: PAGE 2 IS DONE
}

// The simulator hands each event to engine.Step, and keeps the engine.Outcome.
func Example_step() {
	w := walk(flow.Library{Functions: []flow.Function{words}}, `
initial: write
states:
  write:
    on:
      hook.stop: { require: words("essay.md") >= 3, to: done }
  done: { final: pass }
`)
	for _, essay := range []string{"Too short.", "Just long enough."} {
		do(w, "write essay.md "+essay)
		step := do(w, "stop").Events[0]
		fmt.Printf("%s: decision %q, now in %s\n", step.Event.Name, step.Decision, w.Run().Path())
	}
	// Output:
	// hook.stop: decision "refuse", now in [essay.write]
	// hook.stop: decision "", now in [essay.done]
}
