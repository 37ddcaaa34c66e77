package view

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/sim"
	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// walkAnswer is a walk after the lines that the page sent, or as many as could be played.
type walkAnswer struct {
	flowAnswer
	Steps []step `json:"steps"`
	Now   now    `json:"now"`
	// Played counts the lines that were, and Rejected says why the next was not.
	Played   int    `json:"played"`
	Rejected string `json:"rejected,omitempty"`
	Outcome  string `json:"outcome,omitempty"`
	// Needs says what the run asks for before it can begin.
	Needs []string `json:"needs,omitempty"`
	// Scenario is the walk as a file.
	Scenario string `json:"scenario,omitempty"`
	// Commands names those of the config.
	Commands []string `json:"commands"`
}

type walkable struct {
	program *flow.Program
	machine *machine
}

// walk takes a flow, each param as name=value, and each step as a line for sim.Walk.
func (p *project) walk(query url.Values) (walkAnswer, error) {
	answer := walkAnswer{Steps: []step{}}
	loader, request, err := p.findFlow(query.Get("flow"))
	if err != nil {
		return answer, err
	}
	loaded, err := p.walked.get(request+p.filesStamp(), func() (w walkable, err error) {
		if w.program, err = loader.Load(request); err == nil {
			w.machine, err = machineOf(w.program, nil)
		}
		return w, err
	})
	if err != nil {
		answer.Problems, err = problemsOf(loader, err)
		return answer, err
	}
	program := loaded.program
	answer.Machine = loaded.machine
	answer.Commands = slices.Sorted(maps.Keys(program.Config.Commands))
	params := map[string]any{}
	for _, assignment := range query["param"] {
		name, value, _ := strings.Cut(assignment, "=")
		params[name] = value
	}
	walk, started, err := sim.NewWalk(program, params)
	if answer.Rejected = unsigned(errorText(err)); answer.Rejected == "" {
		answer.play(program, walk, started, query["do"])
	}
	return answer, nil
}

func (a *walkAnswer) play(program *flow.Program, walk *sim.Walk, started sim.Played, lines []string) {
	steps := []sim.Played{started}
	for _, line := range lines {
		begun := walk.Begun()
		played, err := walk.Do(line)
		if a.Rejected = unsigned(errorText(err)); err != nil {
			if !begun {
				a.Rejected = "The run cannot begin until it has the fact that it needs. Set that first."
			}
			break
		}
		// Facts that come before the run can begin are part of its start.
		if a.Played++; !begun {
			steps = nil
		}
		steps = append(steps, played)
	}
	var line timeline
	for _, played := range steps {
		played.Pos = flow.Pos{}
		line.addPlayed(played)
	}
	if !walk.Begun() {
		start := &line.steps[0]
		for _, failure := range start.Failures {
			a.Needs = append(a.Needs, failure.Message)
		}
		start.Verdict, start.Reason, start.Refusal, start.Failures = "needs a fact", "", nil, nil
	}
	run := walk.Run()
	a.Steps, a.Outcome, a.Scenario = line.marked(program), run.Outcome, walk.Scenario().YAML()
	a.Now = now{Question: run.Turn.Question, Exits: exitsOf(program, run, walk.Exits())}
	for _, frame := range run.Frames {
		a.Now.Values = append(a.Now.Values, valuesOf(program, frame)...)
	}
	if run.Status == engine.Finished {
		a.Now.Progress = strings.Join(append([]string{run.Receipt.Headline(run.Outcome)}, run.Receipt.Notes...), "\n")
	}
}

type scenarioAnswer struct {
	flowAnswer
	Description string   `json:"description,omitempty"`
	Passed      bool     `json:"passed"`
	Steps       []step   `json:"steps"`
	Lines       []string `json:"lines"`
	// Starts has the line at which each step is written, also those that were not reached.
	Starts []int `json:"starts"`
}

// scenarioFiles are the one on the command line and the project's.
func (p *project) scenarioFiles() []string {
	files := p.asked.Scenarios()
	if p.asked.Scenario != "" && !slices.Contains(files, p.asked.Scenario) {
		return append([]string{p.asked.Scenario}, files...)
	}
	return files
}

func (p *project) scenario(query url.Values) (scenarioAnswer, error) {
	answer, name, files := scenarioAnswer{Steps: []step{}, Starts: []int{}}, query.Get("scenario"), p.scenarioFiles()
	at := slices.IndexFunc(files, func(file string) bool { return p.label(file) == name })
	if at < 0 {
		return answer, notListed(name)
	}
	data, err := readRegular(files[at])
	if err != nil {
		return answer, err
	}
	loader := p.asked.LoaderFor(files[at])
	scenario, err := sim.Read(name, data, loader)
	if err != nil {
		answer.Problems, err = problemsOf(loader, err)
		return answer, err
	}
	result, top := scenario.Play(), yamltree.Parse(name, data, &diag.Report{})
	answer.Description, answer.Passed, answer.Lines = top.Get("description").Text(), result.Passed, splitLines(data)
	for _, written := range top.Get("steps").List() {
		answer.Starts = append(answer.Starts, written.Pos.Line)
	}
	program, err := programOf(loader, top.Get("flow").Text())
	if err != nil {
		return answer, err
	}
	var line timeline
	for _, played := range result.Steps {
		line.addPlayed(played)
	}
	answer.Steps = line.marked(program)
	answer.Machine, err = machineOf(program, nil)
	return answer, err
}

// programOf loads what a scenario plays, which with no flow is the standing rules.
func programOf(loader flow.Loader, name string) (*flow.Program, error) {
	if name == "" {
		return loader.Rules()
	}
	return loader.Load(name)
}
