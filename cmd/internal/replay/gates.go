package replay

import (
	"slices"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/defaultrun"
)

// gates holds a session's run and its standing rules, as the runner does on disk.
type gates struct {
	setup   *Setup
	project *project
	program *flow.Program
	run     engine.Run
	watch   engine.Run
	// isAdrift is set once the run has moved by an opposite guess. Where it then stands says nothing of the real one.
	isAdrift bool
}

// judge takes one step. A refusal that rests on a guess is sure only if the
// opposite guess is refused too. Otherwise the event goes ahead by that one.
func (g *gates) judge(event engine.Event) (outcome engine.Outcome, isSure bool) {
	p, before := g.project, *g
	p.guessed = nil
	outcome = g.step(event)
	if g.isAdrift && outcome.Refusal != nil && g.hasRun() && len(outcome.Refusal.Breaches) == 0 {
		p.guess(runsPlace)
		return outcome, false
	}
	if outcome.Refusal == nil && len(outcome.Warnings) == 0 || !p.hasOtherwise() {
		return outcome, true
	}
	p.otherwise = true
	opposite := before.step(event)
	p.otherwise = false
	if outcome.Refusal != nil && opposite.Refusal == nil {
		before.isAdrift = before.isAdrift || len(opposite.Moves) > 0
		*g = before
		return opposite, false
	}
	outcome.Warnings = slices.DeleteFunc(outcome.Warnings, func(warning engine.Breach) bool { return !hasRule(opposite.Warnings, warning) })
	if refusal := outcome.Refusal; refusal != nil && len(refusal.Breaches) > 0 && len(opposite.Refusal.Breaches) > 0 {
		// Of several rules, only some may rest on the guess.
		refusal.Breaches = slices.DeleteFunc(refusal.Breaches, func(breach engine.Breach) bool { return !hasRule(opposite.Refusal.Breaches, breach) })
		return outcome, len(refusal.Breaches) > 0
	}
	return outcome, true
}

func hasRule(breaches []engine.Breach, wanted engine.Breach) bool {
	return slices.ContainsFunc(breaches, func(breach engine.Breach) bool { return breach.Rule == wanted.Rule })
}

func (g *gates) hasRun() bool { return len(g.run.Frames) > 0 && !g.run.Over() }

func (g *gates) step(event engine.Event) engine.Outcome {
	if g.setup.Rules == nil || event.Name == engine.RunStart {
		return g.toRun(event)
	}
	return engine.UnderRules(g.setup.Rules, event, g.hasRun(), g.toWatch, g.toRun)
}

func (g *gates) toWatch(event engine.Event) (outcome engine.Outcome) {
	g.watch, outcome = engine.Step(g.setup.Rules, g.watch, event, watched{g.project})
	return outcome
}

func (g *gates) toRun(event engine.Event) (outcome engine.Outcome) {
	switch {
	case event.Name == engine.RunStart:
		// Only a default run that has done nothing gives way.
		if program := g.setup.Load(event.Text); program != nil && (!g.hasRun() || g.run.Default && g.run.Moves == 0) {
			g.start(program, engine.Event{Name: engine.RunStart, Data: event.Data})
		}
		return outcome
	case !g.hasRun() && g.setup.Flow != nil && defaultrun.BeginsAt(event):
		g.start(g.setup.Flow, defaultStart())
	}
	if g.hasRun() {
		g.run, outcome = engine.Step(g.program, g.run, event, g.project)
	}
	return outcome
}

func defaultStart() engine.Event {
	return engine.Event{Name: engine.RunStart, Source: engine.SourceDefault, Unheard: true}
}

func (g *gates) start(program *flow.Program, event engine.Event) {
	run, outcome := engine.Step(program, engine.Run{ID: "replay"}, event, g.project)
	if outcome.Decision == "" {
		g.program, g.run, g.isAdrift = program, run, false
	} else {
		g.project.guess("the flow " + program.Root + ", which could not start")
	}
}
