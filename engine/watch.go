package engine

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// A watch is how standing rules follow one session: a Run of the program that
// flow.Loader.Rules gives, which begins with its first event and never ends.

// Link joins the step of a watch to that of its session's run.
type Link struct {
	// hasRun tells a watch that a run gets the event next, and answer is what the watch leaves for it.
	hasRun bool
	answer *ruling
	// A run is given that ruling, and a way to have the watch check the work.
	ruling   *ruling
	handOver func() *ruling
}

// UnderRules gives an event to a session's watch, and then to its run, which
// speaks for both. If no run takes the event, the watch's answer counts. Each of
// the two functions takes one step; hasRun is what is known before that.
func UnderRules(rules *flow.Program, event Event, hasRun bool, toWatch, toRun func(Event) Outcome) Outcome {
	ask := func(event Event, hasRun bool) (Outcome, *ruling) {
		event.Link = &Link{hasRun: hasRun}
		outcome := toWatch(event)
		return outcome, event.Link.answer
	}
	watched, ruled := ask(event, hasRun)

	var handedOver Outcome
	var handOverRuled *ruling
	linked := event
	if linked.Link = (&Link{ruling: ruled}); judgesWork(rules.Flow(rules.Root)) {
		handOver := Event{Name: RunHandOver, Unheard: true}
		if event.Name == flow.Stop {
			handOver.Text = event.Text
		}
		linked.Link.handOver = func() *ruling {
			if handOverRuled == nil {
				handedOver, handOverRuled = ask(handOver, true)
			}
			return handOverRuled
		}
	}
	out := toRun(linked)
	if out.Event.Name == "" && out.Decision == "" {
		if hasRun && event.Name == flow.Stop {
			watched, _ = ask(event, false)
		}
		watched, out = out, watched
	}
	unlessIn := func(other, message string) string {
		if strings.Contains(other, message) {
			return ""
		}
		return message
	}
	out.ToAgent = text.Lines(unlessIn(out.ToAgent, watched.ToAgent), out.ToAgent)
	out.ToPerson = text.Lines(unlessIn(out.ToPerson, watched.ToPerson), handedOver.ToPerson, out.ToPerson)
	out.Actions = slices.Concat(watched.Actions, handedOver.Actions, out.Actions)
	out.Checks = slices.Concat(watched.Checks, handedOver.Checks, out.Checks)
	return out
}

func judgesWork(f *flow.Flow) bool {
	return slices.ContainsFunc(f.Rules, func(rule flow.Rule) bool { return rule.JudgesWork() })
}

// ruling is what a watch made of an event. A nil one has nothing to say.
type ruling struct {
	refusal  *Refusal
	warnings []Breach
	notes    []string
	// standing is the flow of the standing rules.
	standing *flow.Flow
}

func (r *ruling) verdict() *Refusal {
	if r == nil || r.refusal == nil {
		return nil
	}
	refusal := *r.refusal
	refusal.Place = ""
	return &refusal
}

func (r *ruling) refuses() bool { return r.verdict().decision() == Refuse }

func (e *evaluator) isWatch() bool { return e.program != nil && e.program.Root == flow.RulesName }

func newWatch(start world.Snapshot) Run {
	return Run{Status: Active, Default: true, Start: start, Frames: []Frame{{Flow: flow.RulesName, Baselines: map[string]world.Snapshot{"": start}}}}
}

// watch handles an event for the standing rules, as dispatch does for a run.
func (s *step) watch() *Refusal {
	if len(s.run.Frames) == 0 {
		id := s.run.ID
		s.run = newWatch("")
		s.run.ID = id
	}
	switch s.event.Name {
	case RunAsk:
		s.run.Turn.Question = s.event.Text
	case RunPause:
		s.run.Status = Paused
	case RunResume:
		s.run.Status = Active
	case RunAbort:
		// The person takes the work as it is.
		s.run.Status, s.run.Unchecked = Active, ""
	case RunHandOver:
		return s.handOverWatched()
	}
	if !s.event.isHook() {
		return nil
	}
	return s.hook()
}

// handOverWatched checks the work since the last hand-over that passed. If this one passes too, the next
// check begins from here.
func (s *step) handOverWatched() *Refusal {
	if s.run.Status != Active {
		return nil
	}
	start, frame := s.run.Start, &s.run.Frames[0]
	baselines := frame.Baselines
	s.run.Start, frame.Baselines = s.run.Unchecked, with(baselines, "", s.run.Unchecked)
	s.setRaised(s.event.value())
	refusal := refusalOf(s.moving.handOver(0))
	if refusal == nil && s.run.Unchecked != "" && !s.link.hasRun {
		// A run's receipt says the same.
		all, _ := s.world.Authored(s.run.Unchecked)
		receipts{s.evaluator}.noteUnchecked(all)
	}
	s.run.Start, s.run.Frames[0].Baselines = start, baselines
	if s.forget(); refusal == nil {
		s.run.Unchecked = ""
	}
	return refusal
}

// beginWatching takes what snapshots the rules need, ahead of a call that may change files.
func (w work) beginWatching() error {
	f := w.flowAt(0)
	var err error
	switch {
	case w.run.Start == "" && (f.Tracking.Authors || f.Tracking.Start):
		err = w.begin()
		if w.run.Frames[0].Baselines = with(w.run.Frames[0].Baselines, "", w.run.Start); judgesWork(f) {
			w.run.Unchecked = w.run.Start
		}
	case w.run.Unchecked == "" && judgesWork(f):
		// Until now the person may have edited the very files that the agent is about to.
		if w.run.Unchecked, err = w.world.Snapshot(); err == nil {
			w.keepTexts(w.run.Unchecked)
		}
	}
	return err
}

// settleRules delivers the warnings and notes of a step's rules. A watch passes them to its session's run,
// a run adds the notes to its receipt, and the person is told of new ones.
func (s *step) settleRules(refusal *Refusal, out *Outcome) {
	t := s.moving
	if isRefused := t.refusedWork != nil && refusal.is(byRules) || t.handedOver.verdict().is(byRules); !s.isWatch() && (isRefused || len(t.moves) > 0 || s.event.Name == flow.Stop && s.event.Subagents == nil) {
		s.run.Turn.Owing = isRefused
	}
	s.rememberBroken(refusal)
	for _, ruled := range []*ruling{s.link.ruling, t.handedOver} {
		if ruled != nil {
			t.ruleNotes, out.Warnings = slices.Concat(t.ruleNotes, ruled.notes), append(out.Warnings, ruled.warnings...)
		}
	}
	if out.Warnings = append(out.Warnings, t.warnings...); len(t.warnings) > 0 && !s.event.isStop() && s.event.Name != RunHandOver {
		t.said = append(t.said, "warning; this goes ahead all the same:\n"+describeBreaches(t.warnings))
	}
	if s.isWatch() {
		t.ruleNotes, s.run.Receipt = slices.Concat(s.run.Receipt.Notes, t.ruleNotes), Receipt{}
		answer := &ruling{refusal: refusal, warnings: t.warnings, standing: s.flowAt(0)}
		if s.link.hasRun {
			answer.notes, t.ruleNotes = t.ruleNotes, nil
		}
		if s.event.Link != nil {
			s.event.Link.answer = answer
		}
	}
	for _, note := range t.ruleNotes {
		known := len(s.run.Receipt.Notes)
		if !s.isWatch() {
			s.run.Receipt.addNote(note)
		}
		if !s.run.Over() && (s.isWatch() || len(s.run.Receipt.Notes) > known) {
			s.words.tellPerson(note)
		}
	}
}

// noteReads keeps the files that a completed call has shown, if a flow under way asks for them.
func (e *evaluator) noteReads() {
	const mostKept = 2000
	if e.event.Failed || len(e.event.Reads) == 0 || !e.tracks(func(t flow.Tracking) bool { return t.Reads }) {
		return
	}
	for _, path := range e.event.Reads {
		if !slices.Contains(e.run.Reads, path) {
			e.run.Reads = append(slices.Clip(e.run.Reads), path)
		}
	}
	e.run.Reads = e.run.Reads[max(len(e.run.Reads)-mostKept, 0):]
}
