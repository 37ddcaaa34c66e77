package sim

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/shell"
)

// Result is what came of playing a scenario.
type Result struct {
	File   string `json:"file"`
	Flow   string `json:"flow"`
	Passed bool   `json:"passed"`
	// Steps begin with the start of the run, and end at the first that fails.
	Steps []Played `json:"steps"`

	program *flow.Program
}

// Played is one step of a scenario as it went.
type Played struct {
	Pos   flow.Pos `json:"pos"`
	Title string   `json:"title"`
	// Events has two entries for a tool call that was allowed.
	Events []Exchange `json:"events"`
	// Ran lists the lines of `run` actions, none of which was really run.
	Ran      []string      `json:"ran,omitempty"`
	Path     []string      `json:"path"`
	Status   engine.Status `json:"status"`
	Outcome  string        `json:"outcome,omitempty"`
	Failures []Failure     `json:"failures,omitempty"`
}

// Exchange is an event and the engine's answer to it.
type Exchange struct {
	Event engine.Event `json:"event"`
	engine.Outcome
}

// Failure is an expectation that was not met, or a step that cannot be played.
type Failure struct {
	Pos     flow.Pos `json:"pos"`
	Message string   `json:"message"`
	Want    string   `json:"want,omitempty"`
	Got     string   `json:"got,omitempty"`
}

// project is where a scenario's files and commits are kept.
type project interface {
	// view gives the project as the next step of the engine sees it.
	view() world.World
	set(name string, text *string)
	commit(c commit) error
	// pause lets enough time pass to tell one writer from the next.
	pause()
}

var errNothingToCommit = errors.New("no file has changed since the last commit; write one first, or give `files: []`")

type player struct {
	program *flow.Program
	project project
	answers *answers
	run     engine.Run
	// rules, if any, follow the scenario in watch. With no flow they are the program, and run is their watch.
	rules *flow.Program
	watch engine.Run
}

// Play plays the scenario on a made-up project.
func (s *Scenario) Play() Result { return s.playWith(s.inMemory()) }

func (s *Scenario) inMemory() *player {
	a := newAnswers()
	return s.player(newMemory(a, s.start.files, s.setting), a)
}

func (s *Scenario) player(p project, a *answers) *player {
	program := *s.program
	config := &program.Config
	config.StopLimit = cmp.Or(s.config.StopLimit, config.StopLimit)
	config.RemindEvery = cmp.Or(s.config.RemindEvery, config.RemindEvery)
	params := map[string]map[string]any{}
	for _, layer := range []flow.Config{*config, s.config} {
		for name, values := range layer.Params {
			if params[name] == nil {
				params[name] = map[string]any{}
			}
			maps.Copy(params[name], values)
		}
	}
	config.Params = params
	playing := &player{program: &program, project: p, answers: a, run: engine.Run{ID: cmp.Or(s.runID, "simulated")}}
	if s.rules != s.program {
		playing.rules = s.rules
	}
	return playing
}

func (s *Scenario) playWith(p *player) Result {
	result := Result{File: s.File, Flow: s.program.Root, Passed: true, program: s.program}
	for _, next := range slices.Concat([]step{s.start}, s.steps) {
		played := p.play(next)
		result.Steps = append(result.Steps, played)
		if len(played.Failures) > 0 {
			result.Passed = false
			break
		}
	}
	return result
}

func (p *player) play(s step) Played {
	played := Played{Pos: s.pos, Title: s.title(), Events: []Exchange{}}
	p.answers.ran, p.answers.unanswered = nil, nil
	err := p.change(s)
	if err == nil {
		err = p.act(s, &played)
	}
	played.Ran, played.Path, played.Status, played.Outcome = p.answers.ran, p.run.Path(), p.run.Status, p.run.Outcome
	if err != nil {
		played.Failures = append(played.Failures, Failure{Pos: s.pos, Message: err.Error()})
	}
	for _, advice := range p.answers.unanswered {
		played.Failures = append(played.Failures, Failure{Pos: s.pos, Message: advice})
	}
	if len(played.Failures) == 0 {
		played.Failures = p.judge(s, played)
	}
	return played
}

func (p *player) change(s step) error {
	p.answers.learn(s.facts)
	if len(s.othersFiles)+len(s.othersCommits) > 0 {
		p.project.pause()
		if err := p.apply(s.othersFiles, s.othersCommits); err != nil {
			return err
		}
		p.project.pause()
		p.answers.others = append(p.answers.others, pathsOf(s.othersFiles)...)
	}
	if s.verb == verbStart {
		return p.apply(nil, s.commits)
	}
	if len(s.files)+len(s.commits) == 0 || p.run.Start == "" && p.watch.Start == "" {
		return p.apply(s.files, s.commits)
	}
	// No flow hears of this call, which is the agent's all the same.
	unheard := world.Call{ID: "unheard", Writes: pathsOf(s.files), Git: len(s.commits) > 0}
	p.answers.worked = true
	return errors.Join(p.project.view().BeginCall(unheard), p.apply(s.files, s.commits), p.project.view().EndCall(unheard))
}

func (p *player) apply(edits []edit, commits []commit) error {
	p.edit(edits...)
	for _, c := range commits {
		if err := p.project.commit(c); err != nil {
			return err
		}
	}
	return nil
}

func pathsOf(edits []edit) []string {
	var paths []string
	for _, e := range edits {
		paths = append(paths, path.Clean(e.path))
	}
	return paths
}

func (p *player) edit(edits ...edit) {
	for _, e := range edits {
		if name, inside := inProject(e.path); inside {
			p.project.set(name, e.text)
		}
	}
}

func (p *player) act(s step, played *Played) error {
	switch s.verb {
	case "":
	case verbRead:
		call := s.event
		if call.Tool, call.Kind = "Read", engine.KindRead; p.before(call, played) {
			p.after(call, played)
		}
	case verbWrite:
		for _, e := range s.edits {
			call := engine.Event{Tool: "Delete", Kind: engine.KindWrite, Writes: []string{e.path}, Agent: s.event.Agent, Input: s.event.Input}
			if e.text != nil {
				call.Tool, call.Text = "Write", *e.text
			}
			call.Edits = []engine.Edit{{Path: e.path, New: call.Text, Whole: true}}
			if !p.before(call, played) {
				break
			}
			p.edit(e)
			p.answers.worked = true
			p.after(call, played)
		}
	case verbShell, verbCommit:
		call := s.event
		call.Tool, call.Kind = "Bash", engine.KindShell
		if s.verb == verbCommit {
			call.Command = "git commit -m " + shell.Quote(s.commit.subject)
		}
		if !p.before(call, played) {
			break
		}
		p.edit(s.edits...)
		p.answers.worked = p.answers.worked || len(s.edits) > 0
		if s.verb == verbCommit {
			if err := p.project.commit(s.commit); err != nil {
				return err
			}
		}
		p.after(call, played)
	case verbPrompt:
		if command, ok := promptedEvent(s.event.Text); ok {
			p.send(engine.Event{Name: engine.RunPrompted}, played)
			s.event = command
		}
		p.send(s.event, played)
	default:
		p.send(s.event, played)
	}
	return nil
}

// promptedEvent reads a prompt that is one of the person's commands on the run.
func promptedEvent(prompt string) (engine.Event, bool) {
	words, _ := shell.Words(prompt)
	switch {
	case len(words) < 2 || words[0] != "flowgate":
	case words[1] == verbApprove && len(words) <= 3:
		return engine.Event{Name: strings.Join(words[2:], ""), Human: true}, true
	case words[1] == verbGoto && len(words) == 3:
		return engine.Event{Name: engine.RunGoto, Text: words[2]}, true
	case slices.Contains([]string{verbPause, verbResume, verbAbort}, words[1]) && len(words) == 2:
		return engine.Event{Name: flow.RunPrefix + words[1]}, true
	}
	return engine.Event{}, false
}

// before reports whether a call goes ahead. The person agrees to each that is
// left to them.
func (p *player) before(call engine.Event, played *Played) bool {
	call.Name, call.Failed = flow.BeforeTool, false
	return p.send(call, played).Decision != engine.Refuse
}

func (p *player) after(call engine.Event, played *Played) {
	call.Name = flow.AfterTool
	p.send(call, played)
}

func (p *player) send(event engine.Event, played *Played) engine.Outcome {
	event.Trace = true
	// What the hosts cannot pass on to the agent waits for the next event.
	event.Unheard = event.Unheard || slices.Contains([]string{flow.Stop, flow.SubagentStop, flow.Compact, flow.SessionEnd}, event.Name)
	var outcome engine.Outcome
	needed := p.answers.unanswered
	if p.rules == nil {
		outcome = p.toRun(event)
	} else {
		outcome = engine.UnderRules(p.rules, event, !p.run.Over(), p.toWatch, p.toRun)
	}
	if !outcome.Pending {
		// It asked only to explain itself, for which no command is run.
		p.answers.unanswered = needed
	}
	played.Events = append(played.Events, Exchange{Event: event, Outcome: outcome})
	return outcome
}

func (p *player) toRun(event engine.Event) (outcome engine.Outcome) {
	if p.rules != nil && p.run.Over() && (strings.HasPrefix(event.Name, flow.HookPrefix) || event.Name == engine.RunAsk) {
		return outcome
	}
	p.run, outcome = engine.Step(p.program, p.run, event, p.project.view())
	return outcome
}

func (p *player) toWatch(event engine.Event) (outcome engine.Outcome) {
	p.watch, outcome = engine.Step(p.rules, p.watch, event, watchedProject{p.project.view(), p.answers})
	return outcome
}

// watchedProject lets a watch share a project with a run, whose record it must not begin afresh.
type watchedProject struct {
	world.World
	answers *answers
}

// Command succeeds unless the scenario says otherwise, so that a new rule does not fail every scenario of a flow.
func (w watchedProject) Command(name string, artifacts []string) (world.CommandResult, error) {
	if _, answered := w.answers.commands[name]; !answered {
		return world.CommandResult{OK: true}, nil
	}
	return w.World.Command(name, artifacts)
}

func (w watchedProject) BeginWork([]string) (world.Snapshot, error) { return w.Snapshot() }
