package runner

import (
	"errors"
	"io/fs"
	"maps"
	"reflect"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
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

// Evidence is what a step learned from the project.
type Evidence struct {
	// Files holds the artifacts that differ from when the journal last had
	// them, null for one that is missing. A work file's text is never kept.
	Files    map[string]*string             `json:"files,omitempty"`
	Commands map[string]world.CommandResult `json:"commands,omitempty"`
	// Tests are by the name asked for, "" for the whole suite.
	Tests map[string]world.TestResult `json:"tests,omitempty"`
}

// recorder is a World that remembers its answers for the journal.
type recorder struct {
	world.World
	// files holds each file as first read, nil if it was missing.
	files    map[string][]byte
	evidence Evidence
}

func newRecorder(w world.World) *recorder { return &recorder{World: w, files: map[string][]byte{}} }

func (r *recorder) ReadFile(path string) ([]byte, error) {
	data, err := r.World.ReadFile(path)
	if _, known := r.files[glob.Clean(path)]; !known && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		r.files[glob.Clean(path)] = data
	}
	return data, err
}

func (r *recorder) Command(name string, artifacts []string) (world.CommandResult, error) {
	result, err := r.World.Command(name, artifacts)
	if err == nil {
		put(&r.evidence.Commands, name, result)
	}
	return result, err
}

func (r *recorder) Tests(name string, artifacts []string) (world.TestResult, error) {
	result, err := r.World.Tests(name, artifacts)
	if err == nil {
		put(&r.evidence.Tests, name, result)
	}
	return result, err
}

func (r *recorder) TestsWith(command world.Command, artifacts []string) (world.TestResult, error) {
	result, err := r.World.TestsWith(command, artifacts)
	if err == nil {
		put(&r.evidence.Tests, command.Run, result)
	}
	return result, err
}

// entry describes a step for the journal, and notes in the record which
// artifact contents the journal now has.
func (r *recorder) entry(program *flow.Program, before engine.Run, result Result, record *store.Record) Entry {
	event, outcome := result.Outcome.Event, result.Outcome
	// What the agent was told can be had from the flow; a refusal cannot.
	outcome.ToAgent, outcome.Checks = "", nil
	var artifacts []string
	if len(r.files)+len(event.Writes) > 0 {
		artifacts = engine.Artifacts(program, result.Run, r.World)
		if len(outcome.Moves) > 0 && event.Name != engine.RunReload {
			artifacts = append(artifacts, engine.Artifacts(program, before, r.World)...)
		}
	}
	for _, path := range event.Writes {
		if event.Name == flow.AfterTool && glob.MatchAny(artifacts, path) {
			_, _ = r.ReadFile(path)
		}
	}
	record.Seen = maps.Clone(record.Seen)
	for path, data := range r.files {
		if sum := store.Sum(data); glob.MatchAny(artifacts, path) && record.Seen[path] != sum {
			put(&record.Seen, path, sum)
			put(&r.evidence.Files, path, contentOrNil(data))
		}
	}
	return Entry{Event: withoutWork(event, artifacts), Outcome: outcome, Set: changedVars(before, result.Run), Read: r.evidence}
}

func contentOrNil(data []byte) *string {
	if data == nil {
		return nil
	}
	return new(text.Decode(data))
}

// withoutWork removes from an event whatever may be a work file's text.
func withoutWork(event engine.Event, artifacts []string) engine.Event {
	const mostPromptBytes, mostCommandBytes = 16 << 10, 1 << 10
	event.Text = text.Clip(event.Text, mostPromptBytes)
	if event.Tool != "" {
		event.Text = ""
	}
	if len(glob.Outside(event.Writes, artifacts)) > 0 || strings.Contains(event.Command, "<<") {
		var programs []string
		for _, call := range shell.Parse(event.Command, func(string) bool { return false }).Calls {
			programs = append(programs, shell.Quote(call.Program()))
		}
		event.Command = strings.Join(programs, "; ")
	}
	event.Command = text.Clip(event.Command, mostCommandBytes)
	return event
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
