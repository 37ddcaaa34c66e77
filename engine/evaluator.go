package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/eval"
	"github.com/flowgate/flowgate/engine/world"
)

// evaluator is what all the parts of a step share: its own copy of the run, and
// the means to evaluate a flow's expressions against that.
type evaluator struct {
	program *flow.Program
	world   world.World
	event   Event
	run     Run
	link    Link
	// before is the run as the step found it.
	before Run
	// raised is `event` in expressions. It differs from event while a nested
	// flow's end, or a phrase of the person's, is handled.
	raised flow.EventValue

	scopes   map[int]*scope
	compiler *eval.Compiler
	// problems are the faults that refuse nothing and are only reported.
	problems []string
	// tests becomes the run's TestLog. What a step learns of the tests is kept
	// even if its transitions are taken back.
	tests TestLog
	// guards is Outcome.Guards.
	guards map[string]bool
	// handedOver is what the watch said of the work, once it has been asked.
	handedOver *ruling
	// matched gives the files of the rule that is being checked, and named has its shell entries.
	matched func() ([]string, error)
	named   []string
}

func newEvaluator(program *flow.Program, run Run, event Event, w world.World) *evaluator {
	e := &evaluator{program: program, world: w, event: event, run: run.clone(), before: run, tests: run.Tests, scopes: map[int]*scope{}}
	if event.Link != nil {
		e.link = *event.Link
	}
	return e
}

// probe is an evaluator of the same run with no event, for trying ways out.
func (e *evaluator) probe(w world.World) *evaluator {
	probe := newEvaluator(e.program, e.run, Event{}, w)
	probe.guards, probe.compiler = e.guards, e.compiler
	return probe
}

// forget drops named values, which an action or a move may have outdated.
func (e *evaluator) forget() {
	if e.guards != nil {
		for _, scope := range e.scopes {
			for name, held := range scope.env.Guards() {
				e.guards[scope.flow+"."+name] = e.guards[scope.flow+"."+name] || !held
			}
		}
	}
	clear(e.scopes)
}

func (e *evaluator) setRaised(event flow.EventValue) {
	e.raised = event
	e.forget()
}

func (e *evaluator) report(problem error) {
	if problem != nil {
		e.problems = append(e.problems, problem.Error())
	}
}

// renderText gives a text that cannot be rendered as written, which is better
// than silence.
func (e *evaluator) renderText(depth int, template flow.Text) string {
	if template.Text == "" {
		return ""
	}
	rendered, err := e.scopeAt(depth).env.Text(template.Text)
	if err != nil {
		e.report(fmt.Errorf("%s: %w", template.Pos, err))
		return eval.WrittenOut(e.flowAt(depth).Named, template.Text)
	}
	return rendered
}

func (e *evaluator) flowAt(depth int) *flow.Flow { return e.program.Flow(e.run.Frames[depth].Flow) }

// tracks asks only the flows under way, since an ordinary call should not pay for decoding the others.
func (e *evaluator) tracks(wanted func(flow.Tracking) bool) bool {
	return slices.ContainsFunc(e.run.Frames, func(frame Frame) bool { return wanted(e.program.Flow(frame.Flow).Tracking) })
}

func (e *evaluator) stateAt(depth int) *flow.State {
	return e.flowAt(depth).State(e.run.Frames[depth].State)
}

func (e *evaluator) innermost() int { return len(e.run.Frames) - 1 }

// place names the innermost state, as in "tdd.red".
func (e *evaluator) place() string {
	if len(e.run.Frames) == 0 {
		return e.program.Root
	}
	return e.run.Path()[e.innermost()]
}

// artifacts are those of every flow that the run is or has been in.
func (e *evaluator) artifacts() []string {
	return union(e.run.Artifacts, e.scopeAt(e.innermost()).Artifacts())
}

// level is one stop on an event's way outwards: a state, or its flow.
type level struct {
	*flow.Level
	depth int
	flow  string
	// state is empty for the level of the whole flow.
	state string
}

// name is how a refusal refers to the level.
func (l level) name() string {
	if l.state == "" {
		return l.flow
	}
	return l.flow + "." + l.state
}

// levels lists every level of the run, innermost first.
func (e *evaluator) levels() []level {
	levels := make([]level, 0, 2*len(e.run.Frames))
	for depth := e.innermost(); depth >= 0; depth-- {
		levels = append(levels, e.levelsAt(depth)...)
	}
	return levels
}

func (e *evaluator) levelsAt(depth int) []level {
	frame := e.run.Frames[depth]
	return []level{
		{Level: &e.stateAt(depth).Level, depth: depth, flow: frame.Flow, state: frame.State},
		{Level: &e.flowAt(depth).Level, depth: depth, flow: frame.Flow},
	}
}

func (e Event) isHook() bool { return strings.HasPrefix(e.Name, flow.HookPrefix) }

func (e Event) isStop() bool { return e.Name == flow.Stop || e.Name == flow.SubagentStop }

func (e Event) isToolCall() bool { return e.Name == flow.BeforeTool || e.Name == flow.AfterTool }

// value is the event as expressions see it.
func (e Event) value() flow.EventValue {
	return flow.EventValue{
		Name: e.Name, Source: e.Source, Text: e.Text, Tool: e.Tool, Kind: e.Kind,
		Writes: append([]string{}, e.Writes...), Command: e.Command, Agent: e.Agent, Failed: e.Failed, Data: e.Data,
		Reads: append([]string{}, e.Reads...), RawInput: e.Input,
	}
}
