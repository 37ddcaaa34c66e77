// Package engine decides what one event does to one run. It has no I/O of its
// own, knows no host and no particular process, and is handed its functions and
// actions with the program.
package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/eval"
	"github.com/flowgate/flowgate/engine/world"
)

// Step applies an event to a run, and returns the run that follows with what
// to say. The run that it was given is not changed.
func Step(program *flow.Program, run Run, event Event, w world.World) (Run, Outcome) {
	s := newStep(program, run, event, w)
	switch {
	case len(run.Frames) == 0 && event.Name != RunStart:
		s.invalid(errors.New("the run has not begun"))
		return s.run, s.out
	case strings.HasPrefix(event.Name, flow.RunPrefix):
		s.control()
	case s.isHook():
		s.hook()
	default:
		s.fire()
	}
	s.run.Tests = s.tests
	if s.run.Over() && !run.Over() {
		s.writeReceipt()
	}
	if event.Name == flow.AfterTool && len(s.event.Writes) > 0 {
		s.out.Artifacts = s.scopeAt(s.innermost()).Artifacts()
	}
	s.speak()
	s.out.Event = s.event
	return s.run, s.out
}

// step is the working memory of one Step.
type step struct {
	program *flow.Program
	world   world.World
	event   Event
	call    toolCall
	// raised is `event` in expressions. It differs from event while a nested
	// flow's end, or a phrase of the person's, is handled.
	raised flow.EventValue

	run      Run
	out      Outcome
	scopes   map[int]*scope
	compiler *eval.Compiler

	said     []string
	notices  []string
	problems []string
	// entered is the outermost frame that changed state, or notEntered.
	entered int
	// settled holds the `always` transitions without a move that have run.
	settled map[TransitionID]bool
	// unmet is what a refusal is about, without the advice around it.
	unmet string
	// briefed asks for the state's instructions to be part of a stop's Reason.
	briefed bool
	// forwards is set when a move wants the event raised again, and forwarded once it has been.
	forwards, forwarded bool
	// blind is why the project could not be looked at when the work began.
	blind error
	// leftNothing is set when a default run has ended with nothing to report.
	leftNothing bool
	// tests is the run's TestLog. What a step learns of the tests is kept even
	// if the step is refused.
	tests TestLog
}

const notEntered = -1

func newStep(program *flow.Program, run Run, event Event, w world.World) *step {
	return &step{
		program: program, world: w, event: event, run: run.clone(), tests: run.Tests,
		scopes: map[int]*scope{}, entered: notEntered, settled: map[TransitionID]bool{},
	}
}

func (s *step) isHook() bool { return strings.HasPrefix(s.event.Name, flow.HookPrefix) }

func (s *step) hook() {
	if s.run.Over() {
		return
	}
	s.readToolCall()
	if s.event.Name == flow.BeforeTool {
		s.beforeTool()
		return
	}
	if s.event.Name == flow.AfterTool {
		// Also while paused, so that no edit escapes a later fresh() or authored().
		s.endCall()
		s.observeWrites()
	}
	if s.event.Isolated {
		return
	}
	if s.run.Status == Paused {
		if s.event.Name == flow.SessionStart {
			s.notices = append(s.notices, s.place()+` is paused. Send "flowgate resume" to go on.`)
		}
		return
	}
	switch s.event.Name {
	case flow.Stop:
		s.stop()
	case flow.SubagentStop:
		s.subagentStop()
	case flow.Prompt:
		s.prompt()
	default:
		if !s.answer(s.event.Answers...) {
			s.tell(s.raiseHook())
		}
	}
}

func (s *step) prompt() {
	waiting := s.run.Turn.Waiting
	s.countPrompt()
	s.beginTurn()
	if !s.answer(s.replyAt(waiting)) {
		s.tell(s.raiseHook())
		s.repeatGate(waiting)
	}
}

func (s *step) raiseHook() error {
	_, err := s.raise(s.eventValue(), s.levels())
	return err
}

// tell passes a failure on to the agent, where there is nothing to block.
func (s *step) tell(err error) {
	switch {
	case err == nil:
	case isUnmet(err) || s.out.Pending:
		s.refuse(s.place()+" is not satisfied:", err.Error(), "")
	default:
		s.problems = append(s.problems, err.Error())
	}
}

// attempt keeps what change does only if all of it succeeds. What actions did
// to the World cannot be taken back, so their list stays.
func (s *step) attempt(change func() error) error {
	run, out, said, notices, entered := s.run.clone(), s.out, s.said, s.notices, s.entered
	err := change()
	if err == nil {
		return nil
	}
	if len(s.out.Actions) > len(out.Actions) {
		err = fmt.Errorf("%w\nThe run stays where it was. These actions had already run: %s",
			err, strings.Join(s.out.Actions[len(out.Actions):], "; "))
	}
	s.run, s.said, s.notices, s.entered = run, said, notices, entered
	s.out.Moves, s.out.Taken = out.Moves, out.Taken
	s.out.Pending = awaitsCommand(err)
	s.forget()
	return err
}

// forget drops named values, which an action or a move may have outdated.
func (s *step) forget() { clear(s.scopes) }

func (s *step) eventValue() flow.EventValue {
	e := s.event
	return flow.EventValue{
		Name: e.Name, Source: e.Source, Text: e.Text, Tool: e.Tool, Kind: e.Kind,
		Writes: append([]string{}, e.Writes...), Command: e.Command, Agent: e.Agent, Failed: e.Failed, Data: e.Data,
	}
}

func (s *step) setRaised(event flow.EventValue) {
	s.raised = event
	s.forget()
}

func (s *step) flowAt(depth int) *flow.Flow { return s.program.Flow(s.run.Frames[depth].Flow) }

func (s *step) stateAt(depth int) *flow.State {
	return s.flowAt(depth).State(s.run.Frames[depth].State)
}

func (s *step) innermost() int { return len(s.run.Frames) - 1 }

// place names the innermost state, as in "tdd.red".
func (s *step) place() string {
	if len(s.run.Frames) == 0 {
		return s.program.Root
	}
	return s.run.Path()[s.innermost()]
}
