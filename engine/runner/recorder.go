package runner

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/secrets"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// Entry is one step in a run's journal.
type Entry struct {
	Seq     int            `json:"seq"`
	Time    time.Time      `json:"time"`
	Session string         `json:"session,omitempty"`
	Event   engine.Event   `json:"event"`
	Outcome engine.Outcome `json:"outcome,omitzero"`
	// Path and Status are the run's after the step.
	Path   []string      `json:"path"`
	Status engine.Status `json:"status"`
	// Set holds the vars that the step changed, by "flow.var".
	Set  map[string]any `json:"set,omitempty"`
	Read Evidence       `json:"read,omitzero"`
}

// entry describes a step for the journal, and notes in the record which
// artifact contents the journal now has.
func (r *recorder) entry(program *flow.Program, before engine.Run, result Result, record *store.Record) Entry {
	event, outcome := result.Outcome.Event, result.Outcome
	// What the agent was told can be had from the flow; a refusal cannot.
	outcome.ToAgent, outcome.Checks = "", nil
	artifacts := outcome.Artifacts
	if len(r.files)+len(event.Writes) > 0 {
		if artifacts == nil {
			artifacts = engine.Artifacts(program, result.Run, r.World)
		}
		if len(outcome.Moves) > 0 && event.Name != engine.RunReload {
			artifacts = append(artifacts, engine.Artifacts(program, before, r.World)...)
		}
	}
	for _, path := range event.Writes {
		if event.Name == flow.AfterTool && glob.MatchAny(artifacts, path) {
			_, _ = r.ReadFile(path)
		}
	}
	if event.Name == flow.AfterTool {
		r.look(event.Writes)
	}
	for _, paths := range r.evidence.Changed {
		r.look(paths)
	}
	record.Seen = maps.Clone(record.Seen)
	r.keepFiles(artifacts, &record.Seen)
	for _, path := range r.evidence.Wrote {
		delete(record.Seen, path)
	}
	return Entry{Event: withoutWork(event, artifacts, program, before), Outcome: outcome, Set: changedVars(before, result.Run), Read: withFewerTests(r.evidence)}
}

// withFewerTests leaves out of a long suite's results the tests that passed in
// all of them, but for one. The others are those that the step turned on.
func withFewerTests(evidence Evidence) Evidence {
	results, passes, longest := 0, map[string]int{}, 0
	all := append(slices.Collect(maps.Values(evidence.Tests)), evidence.TestsBefore, evidence.TestsAgain)
	for _, result := range all {
		longest = max(longest, len(result.Passed))
	}
	if longest <= mostRecorded {
		return evidence
	}
	for _, result := range all {
		if len(result.Passed) > longest/2 {
			results++
			for _, id := range result.Passed {
				passes[id]++
			}
		}
	}
	shorten := func(result world.TestResult) world.TestResult {
		common := 0
		result.Passed = slices.DeleteFunc(slices.Clone(result.Passed), func(id string) bool {
			if passes[id] < results || len(result.Passed) <= longest/2 {
				return false
			}
			common++
			return common > 1
		})
		return result
	}
	for name, result := range evidence.Tests {
		evidence.Tests[name] = shorten(result)
	}
	evidence.TestsBefore, evidence.TestsAgain = shorten(evidence.TestsBefore), shorten(evidence.TestsAgain)
	return evidence
}

// keepFiles puts the files that the step read into its evidence: the content of
// changed artifacts while there is room, and otherwise a digest.
func (r *recorder) keepFiles(artifacts []string, seen *map[string]string) {
	room := mostArtifactBytes
	for _, path := range slices.Sorted(maps.Keys(r.files)) {
		data := r.files[path]
		sum, isArtifact := text.Digest(data), glob.MatchAny(artifacts, path)
		last, isSeen := (*seen)[path]
		switch {
		case isArtifact && last == sum:
		case isArtifact && len(data) <= room && (isSeen || len(*seen) < mostRecorded):
			room -= len(data)
			put(seen, path, sum)
			put(&r.evidence.Files, path, contentOrNil(data))
		default:
			delete(*seen, path)
			if data != nil && len(r.evidence.Sums) < mostRecorded {
				put(&r.evidence.Sums, path, sum)
			}
		}
	}
}

func contentOrNil(data []byte) *string {
	if data == nil {
		return nil
	}
	return new(text.Decode(data))
}

// withoutWork removes from an event whatever may be a work file's text.
func withoutWork(event engine.Event, artifacts []string, program *flow.Program, run engine.Run) engine.Event {
	const mostPromptBytes, mostCommandBytes = 16 << 10, 1 << 10
	// A secret that the cut would leave half of is no longer known by its shape.
	clip := func(words string, most int) string { return text.Clip(secrets.Mask(text.Clip(words, 2*most)), most) }
	event.Text, event.Task = clip(event.Text, mostPromptBytes), clip(event.Task, mostPromptBytes)
	event.Edits, event.Input = nil, nil
	if event.Tool != "" || event.Name == flow.Stop || event.Name == flow.SubagentStop {
		event.Text = ""
	}
	if len(glob.Outside(event.Writes, artifacts)) > 0 || strings.Contains(event.Command, "<<") ||
		event.Shell != "" && (strings.Contains(event.Command, "@'") || strings.Contains(event.Command, `@"`)) {
		var programs []string
		for _, call := range shell.Dialect(event.Shell).Parse(event.Command, nil).Calls {
			programs = append(programs, asNamed(call, program, run))
		}
		event.Command, event.Shell = strings.Join(programs, "; "), ""
	}
	event.Command = clip(event.Command, mostCommandBytes)
	return event
}

// asNamed gives a call in the words of a policy that names it, or else its program.
func asNamed(call shell.Call, program *flow.Program, run engine.Run) string {
	name := shell.Quote(call.Program())
	for _, frame := range run.Frames {
		f := program.Flow(frame.Flow)
		for _, level := range []*flow.Level{&f.Level, &f.State(frame.State).Level} {
			for _, entry := range slices.Concat(level.Deny.Shell, level.Confirm.Shell, level.Confirm.Once, level.Allow.Shell) {
				if len(entry.Text) > len(name) && call.Matches(entry.Text) {
					name = entry.Text
				}
			}
		}
	}
	return name
}

func changedVars(before, after engine.Run) map[string]any {
	var changed map[string]any
	for depth, frame := range after.Frames[:min(len(before.Frames), len(after.Frames))] {
		for name, value := range frame.Vars {
			if old := before.Frames[depth]; old.Flow == frame.Flow && !reflect.DeepEqual(old.Vars[name], value) {
				put(&changed, frame.Flow+"."+name, value)
			}
		}
	}
	return changed
}

func put[V any](values *map[string]V, key string, value V) {
	if *values == nil {
		*values = map[string]V{}
	}
	(*values)[key] = value
}
