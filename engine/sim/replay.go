package sim

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/shell"
)

// recorded is an entry of the journal, with the run after it.
type recorded struct {
	runner.Entry
	after engine.Run
}

// Replay turns a real run into a scenario that expects each step to go as it
// did. The journal lacks the text of work files, so only playing the scenario
// shows whether it has all that the flow needs. When it is played, the Line of
// a step's Pos is the Seq of the step's first entry in the journal.
func Replay(view runner.View) (*Scenario, error) {
	var journal []recorded
	err := view.Journal(func(entry runner.Entry, after engine.Run) error {
		if isForEngine(entry.Event.Name) {
			journal = append(journal, recorded{entry, after})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(journal) == 0 || journal[0].Event.Name != engine.RunStart {
		return nil, errors.New("the journal does not begin with the run's start, so the run cannot be played again")
	}
	r := &replay{journal: journal, past: reconstruct(journal, view.World), commits: placeCommits(journal), others: changedByOthers(journal)}
	s := &Scenario{
		description: fmt.Sprintf("A real run of %s, from %s.", view.Program.Root, journal[0].Time.Format("2 January 2006")),
		program:     view.Program, runID: view.Run.ID,
	}
	s.ignored = r.past.ignored
	for _, entry := range journal {
		s.noGit, s.ignored = s.noGit || entry.Read.NoGit, append(s.ignored, entry.Read.Ignored...)
	}
	s.ignored = slices.Compact(slices.Sorted(slices.Values(s.ignored)))
	r.player = s.inMemory()
	s.start = r.raw(0)
	s.start.verb, s.start.pos.Line = verbStart, journal[0].Seq
	r.player = s.inMemory()
	r.player.play(s.start)
	for at := 1; at < len(journal); {
		steps, used := r.next(at)
		for i := range steps {
			steps[i].pos.Line = journal[at].Seq
		}
		s.steps, at = append(s.steps, steps...), at+used
	}
	return s, nil
}

// isForEngine tells events from the journal's notes about sessions.
func isForEngine(event string) bool {
	return !strings.HasPrefix(event, flow.RunPrefix) || slices.Contains([]string{
		engine.RunStart, engine.RunAsk, engine.RunPause, engine.RunResume, engine.RunGoto, engine.RunAbort, engine.RunReload, engine.RunPrompted,
	}, event)
}

// replay writes steps while playing them, and so knows what the made-up
// project lacks at each.
type replay struct {
	journal []recorded
	past    past
	commits map[int][]commit
	// others has the files and the ids of the commits that were not the agent's.
	others map[string]bool
	player *player
}

// next gives the steps for one entry, or for the two of a tool call. It takes
// the form in which a person would write them if that goes as the run did, and
// else the bare event.
func (r *replay) next(at int) (steps []step, used int) {
	last, entry := at, r.journal[at]
	if at+1 < len(r.journal) && isOneCall(entry, r.journal[at+1]) {
		last++
	}
	if s, ok := r.natural(at, last); ok && r.try(s, at, last) {
		return []step{s}, last - at + 1
	}
	s := r.raw(at)
	if r.try(s, at, at) {
		return []step{s}, 1
	}
	// What a call was denied for may be text that is not kept. It changed nothing.
	if entry.Event.Name == flow.BeforeTool && len(entry.Outcome.Moves)+len(entry.Outcome.Actions)+len(entry.Set) == 0 {
		if s = (step{facts: s.facts}); s.given() == "" {
			return nil, 1
		}
	}
	r.player.play(s)
	return []step{s}, 1
}

func isOneCall(first, second recorded) bool {
	a, b := first.Event, second.Event
	return a.Name == flow.BeforeTool && first.Outcome.Decision != engine.Refuse && b.Name == flow.AfterTool &&
		a.Tool == b.Tool && a.Agent == b.Agent && a.Command == b.Command && slices.Equal(a.Writes, b.Writes)
}

// try plays a step, and keeps its effects only if it went as the entries did.
func (r *replay) try(s step, first, last int) bool {
	project := r.player.project.(*memory).clone()
	trial := &player{program: r.player.program, project: project, answers: project.answers, run: r.player.run}
	played := trial.play(s)
	var want, got []engine.Move
	for _, entry := range r.journal[first : last+1] {
		want = append(want, entry.Outcome.Moves...)
	}
	for _, e := range played.Events {
		got = append(got, e.Moves...)
	}
	if len(played.Failures) > 0 || !slices.Equal(want, got) {
		return false
	}
	r.player = trial
	return true
}

// raw is an entry's event as it was, after all that had changed before it.
func (r *replay) raw(at int) step {
	event := r.journal[at].Event
	s := step{verb: verbEvent, event: event, facts: r.facts(at, at), expect: r.expectation(at, at)}
	control, isControl := strings.CutPrefix(event.Name, flow.RunPrefix)
	switch {
	case event.Name == flow.Stop && event.Agent == "", event.Name == flow.SubagentStop && event.Agent != "":
		s.verb = verbStop
	case event.Name == flow.Prompt:
		s.verb = verbPrompt
	case isControl && slices.Contains(verbs(), control):
		s.verb = control
	case isControl || strings.HasPrefix(event.Name, flow.HookPrefix):
	case event.Human:
		s.verb = verbApprove
	default:
		s.verb = verbFire
	}
	return s
}

// natural is a tool call as a `write` or a `shell` step, which a changed
// flow's policy gets to judge.
func (r *replay) natural(first, last int) (step, bool) {
	event := r.journal[last].Event
	denied := event.Name == flow.BeforeTool && r.journal[last].Outcome.Decision == engine.Refuse
	s := step{facts: r.facts(first, last), expect: r.expectation(first, last), event: engine.Event{Agent: event.Agent}}
	switch {
	// The end of a call that writes nothing is not in the journal.
	case !denied && event.Name != flow.AfterTool && (event.Name != flow.BeforeTool || len(event.Writes) > 0):
		return s, false
	case event.Kind == engine.KindShell:
		event.Command = shell.Dialect(event.Shell).AsPOSIX(event.Command)
		s.verb, s.event.Command, s.event.Failed = verbShell, event.Command, event.Failed
		if event.Name == flow.AfterTool {
			s.edits, s.files = s.files, nil
		}
		// A line cut down to its programs no longer tells what it wrote.
		_, outcome := engine.Step(r.player.program, r.player.run, engine.Event{Name: flow.BeforeTool, Command: event.Command}, r.player.project.(*memory).clone())
		return s, slices.Equal(outcome.Event.Writes, event.Writes)
	case event.Kind != engine.KindWrite || len(event.Writes) != 1 || event.Failed:
		return s, false
	}
	s.verb, s.edits = verbWrite, []edit{{path: event.Writes[0], text: new("denied\n")}}
	if denied {
		return s, true
	}
	at := slices.IndexFunc(s.files, func(e edit) bool { return e.path == event.Writes[0] })
	if at >= 0 {
		s.edits[0] = s.files[at]
		s.files = slices.Delete(s.files, at, at+1)
	}
	return s, at >= 0
}

func (r *replay) expectation(first, last int) expectation {
	var events []Exchange
	set, after := map[string]any{}, r.journal[last].after
	for _, entry := range r.journal[first : last+1] {
		events = append(events, Exchange{Outcome: entry.Outcome})
		maps.Copy(set, entry.Set)
	}
	e := observed(r.journal[max(first-1, 0)].after, after, events)
	for _, name := range slices.Sorted(maps.Keys(set)) {
		// Other values may hold a digest, a time or a stand-in's text.
		_, isNumber := dynamic.Plain(set[name]).(int)
		if isNumber && slices.ContainsFunc(after.Frames, func(f engine.Frame) bool { return strings.HasPrefix(name, f.Flow+".") }) {
			e = append(e, claim{key: claimVars, name: name, want: set[name]})
		}
	}
	return e
}

// facts brings the made-up project to where some entries found the real one.
func (r *replay) facts(first, last int) facts {
	project := r.player.project.(*memory)
	f := facts{env: map[string]string{}, commands: map[string]commandAnswer{}, runs: map[string]commandAnswer{}}
	for at := first; at <= last; at++ {
		read := r.journal[at].Read
		for _, e := range r.past.editsAt(at, project.files) {
			f.files = append(slices.DeleteFunc(f.files, func(earlier edit) bool { return earlier.path == e.path }), e)
		}
		f.commits = append(f.commits, r.commits[at]...)
		maps.Copy(f.env, read.Env)
		for _, text := range read.Approved {
			if !slices.Contains(project.approved, text) && !slices.Contains(f.approved, text) {
				f.approved = append(f.approved, text)
			}
		}
		for name, result := range read.Commands {
			f.commands[name] = answerOf(result)
		}
		for _, name := range read.PendingCommands {
			f.commands[name] = commandAnswer{pending: true}
		}
		for line, code := range read.Ran {
			f.runs[line] = commandAnswer{code: code}
		}
		if tests := testsOf(read); tests != nil && !reflect.DeepEqual(*tests, project.tests) {
			f.tests = tests
		}
	}
	if first > 0 {
		f.files, f.othersFiles = partition(f.files, func(e edit) bool { return r.others[e.path] })
		f.commits, f.othersCommits = partition(f.commits, func(c commit) bool { return r.others[c.sha] })
	}
	maps.DeleteFunc(f.env, func(name, value string) bool { return project.env[name] == value })
	maps.DeleteFunc(f.runs, func(_ string, answer commandAnswer) bool { return answer.code == 0 && len(project.runs) == 0 })
	maps.DeleteFunc(f.commands, func(name string, answer commandAnswer) bool {
		known, ok := project.commands[name]
		return ok && known == answer
	})
	return f
}

// changedByOthers finds what the run saw change and never found to be its own.
func changedByOthers(journal []recorded) map[string]bool {
	others, own := map[string]bool{}, map[string]bool{}
	for _, entry := range journal {
		for since, files := range entry.Read.Authored {
			for _, path := range entry.Read.Changed[since] {
				others[path] = true
			}
			for _, file := range files {
				own[file.Path] = true
			}
		}
		for _, commits := range entry.Read.Commits {
			for _, commit := range commits {
				others[commit.SHA] = !commit.Own && entry.after.Start != ""
			}
		}
	}
	maps.DeleteFunc(others, func(path string, _ bool) bool { return own[path] })
	return others
}

func partition[T any](items []T, isSecond func(T) bool) (first, second []T) {
	for _, item := range items {
		if isSecond(item) {
			second = append(second, item)
		} else {
			first = append(first, item)
		}
	}
	return first, second
}

func answerOf(result world.CommandResult) commandAnswer {
	if !result.OK && result.Code == 0 {
		result.Code = 1
	}
	return commandAnswer{code: result.Code, tail: result.Tail}
}

func testsOf(read runner.Evidence) *testAnswers {
	results := maps.Collect(maps.All(read.Tests))
	for _, key := range read.PendingTests {
		results[key] = world.TestResult{Status: statusPending}
	}
	if len(results) == 0 {
		return nil
	}
	tests := &testAnswers{named: map[string]world.TestResult{}, with: map[string]world.TestResult{}, before: read.TestsBefore, again: read.TestsAgain}
	for key, result := range results {
		switch {
		case key == "":
			tests.suite = result
		case slices.Contains(read.TestLines, key):
			tests.with[key] = result
		default:
			tests.named[key] = result
		}
	}
	return tests
}
