package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// Walk is a scenario that grows by a step at a time.
type Walk struct {
	scenario *Scenario
	player   *player
}

// WalkHelp lists the lines that Walk.Do takes, but for `read PATH` and `accept_plan TEXT`.
const WalkHelp = `stop                      the agent stops
write PATH TEXT           it writes a file; \n in TEXT breaks the line
remove PATH               it removes one
shell LINE                it runs a shell line
commit SUBJECT            it commits all that has changed
fire EVENT [k=v]...       it fires an event
ask TEXT                  it asks the person
@AGENT STEP               a subagent stops, writes, removes, commits or runs a line
prompt TEXT               the person writes
approve [EVENT]           the person approves; also goto STATE, pause, resume, abort
file PATH TEXT            a file has this text, and no hook hears of it
command NAME CODE [TAIL]  how a command ends from here on
tests STATUS [ID]...      what the tests show from here on: passed, failed, broken…
KEY: VALUE                any step as a scenario writes it`

// NewWalk starts a run of the program's flow in an empty project. If the start
// needs a command's answer, the step has a failure that says so, and the walk
// takes only facts until it can begin.
func NewWalk(program *flow.Program, params map[string]any) (*Walk, Played, error) {
	start := step{verb: verbStart, facts: readFacts(nil), event: engine.Event{Name: engine.RunStart, Data: params}}
	w := &Walk{scenario: &Scenario{program: program, start: start}}
	played, err := w.begin()
	return w, played, err
}

func (w *Walk) begin() (Played, error) {
	w.player = w.scenario.inMemory()
	played := w.player.play(w.scenario.start)
	if len(w.player.answers.unanswered) > 0 {
		w.player.run = engine.Run{}
		return played, nil
	}
	return played, played.err()
}

// Begun reports whether the run has started.
func (w *Walk) Begun() bool { return len(w.player.run.Frames) > 0 }

var errNotBegun = errors.New("the run has not begun: first give what its start asks for, as in `tests passed TestName` or `command lint 0`")

// prepare adds facts to those that the run starts with, and tries the start again.
func (w *Walk) prepare(s step) (Played, error) {
	if s.verb != "" {
		return Played{}, errNotBegun
	}
	start := &w.scenario.start
	start.files, start.commits, start.tests = append(start.files, s.files...), append(start.commits, s.commits...), cmp.Or(s.tests, start.tests)
	start.approved = append(start.approved, s.approved...)
	maps.Copy(start.env, s.env)
	maps.Copy(start.commands, s.commands)
	maps.Copy(start.runs, s.runs)
	return w.begin()
}

// Do plays one line of WalkHelp. A step that cannot be played is not kept.
func (w *Walk) Do(line string) (Played, error) {
	source, err := w.stepSource(line)
	if err != nil {
		return Played{}, err
	}
	var report diag.Report
	var s step
	if node := yamltree.Parse("", []byte(source), &report); node != nil {
		s = reader{w.scenario.program}.step(node)
	}
	if problems := report.Diagnostics(); len(problems) > 0 {
		return Played{}, errors.New(problems[0].Sentence())
	}
	if !w.Begun() {
		return w.prepare(s)
	}
	before := w.player.run
	played := w.player.play(s)
	if err := played.err(); err != nil {
		w.replay()
		return played, err
	}
	s.expect = observed(before, w.player.run, played.Events)
	w.scenario.steps = append(w.scenario.steps, s)
	return played, nil
}

func (p Played) err() error {
	if len(p.Failures) == 0 {
		return nil
	}
	return errors.New(strings.TrimPrefix(p.Failures[0].String(), p.Failures[0].Pos.String()+": "))
}

// observed is the expectation that holds a step to what it did.
func observed(before, after engine.Run, events []Exchange) expectation {
	var e expectation
	played := Played{Events: events}
	path := after.Path()
	switch {
	case len(played.Events) == 0:
		return nil
	case len(path) == 1:
		e = append(e, claim{key: claimState, want: after.Frames[0].State})
	case len(path) > 1:
		e = append(e, claim{key: claimPath, want: path})
	}
	if after.Status == engine.Finished {
		e = append(e, claim{key: claimOutcome, want: after.Outcome})
	} else if after.Status != before.Status && before.Status != "" {
		e = append(e, claim{key: claimStatus, want: string(after.Status)})
	}
	e = append(e, claim{key: claimRefused, want: played.refused()})
	if played.decided(engine.Confirm) {
		e = append(e, claim{key: claimConfirm, want: true})
	}
	if played.letThrough() {
		e = append(e, claim{key: claimLetThrough, want: true})
	}
	return e
}

// stepSource turns a typed line into a step's YAML.
func (w *Walk) stepSource(line string) (string, error) {
	word, rest := firstWord(line)
	if strings.HasSuffix(word, ":") || strings.HasPrefix(word, "{") {
		return line, nil
	}
	var p pairs
	if agent, ok := strings.CutPrefix(word, "@"); ok {
		p = pairs{{"agent", agent}}
		word, rest = firstWord(rest)
	}
	first, more := firstWord(rest)
	content := strings.ReplaceAll(more, `\n`, "\n") + "\n"
	needsMore := slices.Contains([]string{verbWrite, "remove", "file", "command", "tests", verbRead, verbShell, verbCommit, verbFire, verbAsk, verbGoto, verbPrompt, verbAccept, verbEvent}, word)
	switch {
	case needsMore && rest == "":
		return "", fmt.Errorf("%s needs more; help shows its form", word)
	case word == verbWrite:
		p = append(p, pair{verbWrite, pairs{{first, content}}})
	case word == "remove":
		p = append(p, pair{verbWrite, pairs{{rest, nil}}})
	case word == "file":
		p = append(p, pair{"files", pairs{{first, content}}})
	case word == "command":
		code, tail := firstWord(more)
		number, err := strconv.Atoi(code)
		if err != nil {
			return "", fmt.Errorf("give the exit code, as in: command %s 0", first)
		}
		p = append(p, pair{"commands", pairs{{first, commandValue(commandAnswer{code: number, tail: tail})}}})
	case word == "tests":
		result := pairs{{"status", first}}
		result.add(first, strings.Fields(more))
		p = append(p, pair{"tests", result})
	case slices.Contains(verbs(), word) && rest == "":
		p = append(p, pair{word, pairs{}})
	case slices.Contains(verbs(), word):
		p = append(p, pair{word, rest})
	default:
		return w.exitSource(word, rest)
	}
	return inline(p), nil
}

// exitSource lets a way out be taken by its event's name.
func (w *Walk) exitSource(word, rest string) (string, error) {
	choices := append(verbs(), "remove", "file", "command", "tests", "undo", "save", "help", "quit")
	for _, f := range (reader{w.scenario.program}).flows() {
		if f.Events[word].Human {
			return w.stepSource(verbApprove + " " + word + " " + rest)
		}
	}
	switch {
	case word == flow.Stop:
		return w.stepSource(verbStop)
	case word == flow.PlanAccepted:
		return w.stepSource(verbAccept + " " + cmp.Or(rest, "# A plan"))
	case strings.HasPrefix(word, flow.HookPrefix):
		return w.stepSource(verbEvent + " " + word)
	}
	for _, exit := range w.Exits() {
		if choices = append(choices, exit.Event); exit.Event == word {
			return w.stepSource(verbFire + " " + word + " " + rest)
		}
	}
	if nearest := text.Nearest(word, choices); nearest != "" {
		return "", fmt.Errorf("unknown step %q; did you mean %q?", word, nearest)
	}
	return "", fmt.Errorf("unknown step %q; help lists them", word)
}

func firstWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(line), " ")
	return word, strings.TrimSpace(rest)
}

// Undo takes back the last step, and returns its title, or "" with none.
func (w *Walk) Undo() string {
	last := len(w.scenario.steps) - 1
	if last < 0 {
		return ""
	}
	title := w.scenario.steps[last].title()
	w.scenario.steps = w.scenario.steps[:last]
	w.replay()
	return title
}

func (w *Walk) replay() {
	w.player = w.scenario.inMemory()
	w.scenario.playWith(w.player)
}

// Run is the run as it stands.
func (w *Walk) Run() engine.Run { return w.player.run }

// Exits lists the ways out of the run's state.
func (w *Walk) Exits() []engine.Exit {
	if !w.Begun() {
		return nil
	}
	return engine.Exits(w.player.program, w.player.run, w.player.project.view())
}

// Eval gives the value of an expression in the made-up project.
func (w *Walk) Eval(expr string) (any, error) {
	if !w.Begun() {
		return nil, errNotBegun
	}
	frames := w.player.run.Frames
	if err := w.player.program.CheckExpression(frames[len(frames)-1].Flow, expr); err != nil {
		return nil, err
	}
	return engine.Eval(w.player.program, w.player.run, w.player.project.view(), expr)
}

// Scenario is the walk so far, with each step expected to go as it did.
func (w *Walk) Scenario() *Scenario { return w.scenario }
