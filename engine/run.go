package engine

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/world"
)

// Run is the whole state of one run between steps.
type Run struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	// Outcome is pass, partial or fail once the run has finished.
	Outcome string `json:"outcome,omitempty"`
	// Frames are the flows under way, outermost first.
	Frames []Frame `json:"frames"`
	// Moves counts the transitions that changed or re-entered a state.
	Moves int  `json:"moves,omitempty"`
	Turn  Turn `json:"turn,omitzero"`
	// Removed is when the agent last deleted a work file. A file that came and
	// went is in no snapshot, yet its going makes a review stale.
	Removed time.Time `json:"removed,omitzero"`
	// Default is set on a run that the config's `default` began.
	Default bool `json:"default,omitempty"`
	// Start is the project when the run's work began. A default run has none
	// until a tool call of the turn may change a file.
	Start world.Snapshot `json:"start,omitempty"`
	// Judged is set once a nested flow has ended, or a run that was started by
	// name has moved on without one. Until then, a flow that the outermost
	// starts answers for all the work since Start.
	Judged bool    `json:"judged,omitempty"`
	Tests  TestLog `json:"tests,omitzero"`
	// Artifacts are the globs of the nested flows that have been left, whose files are no work.
	Artifacts []string `json:"artifacts,omitempty"`
	// Reads are the files that the agent has read, if an expression asks.
	Reads []string `json:"reads,omitempty"`
	// Ran are the latest steps of the agent's shell lines that succeeded, if an expression asks.
	Ran []Success `json:"ran,omitempty"`
	// Unchecked is, for a watch, the project before the work that has yet to be handed over.
	Unchecked world.Snapshot `json:"unchecked,omitempty"`
	// Receipt gathers its notes during the run, and the rest at the end.
	Receipt Receipt `json:"receipt,omitzero"`
	// Reminders change with every tool call, so they stay out of the journal.
	Reminders map[string]Reminder `json:"-"`
}

// Status is where a run stands in its life.
type Status string

// The values of Status.
const (
	Active   Status = "active"
	Paused   Status = "paused"
	Finished Status = "finished"
	Aborted  Status = "aborted"
)

// Frame is one flow under way.
type Frame struct {
	Flow   string         `json:"flow"`
	State  string         `json:"state"`
	Params map[string]any `json:"params,omitempty"`
	Vars   map[string]any `json:"vars,omitempty"`
	// Refusals counts refused stops and fired events since State was entered.
	Refusals int       `json:"refusals,omitempty"`
	Began    time.Time `json:"began"`
	// Baselines hold the project as it was when each tracked state was last
	// entered and, under "", when the flow began.
	Baselines map[string]world.Snapshot `json:"baselines,omitempty"`
	// Stamps hold, by path, the project as it was when that file was written.
	Stamps map[string]Stamp `json:"stamps,omitempty"`
	Loop   Loop             `json:"loop,omitzero"`
}

// Loop is how far a state with `each` has come.
type Loop struct {
	// Item is the one in hand.
	Item any `json:"item,omitempty"`
	// Taken counts the listed items that have had their turn, by a digest of what
	// tells them apart. Repeated counts the listed items that share a digest.
	Taken    map[string]int `json:"taken,omitempty"`
	Repeated map[string]int `json:"repeated,omitempty"`
	// Partial is set once an item's flow has ended so.
	Partial bool `json:"partial,omitempty"`
}

// Stamp ties one version of a file to the project that it was written about.
type Stamp struct {
	Modified time.Time      `json:"modified"`
	Project  world.Snapshot `json:"project,omitempty"`
	// Sum is the content's, if a tool was seen to write it. Such a file is not
	// made new by a later date alone, as `git stash pop` gives it.
	Sum uint32 `json:"sum,omitempty"`
	// Stale says why the file was out of date from the first.
	Stale string `json:"stale,omitempty"`
}

// Turn is what the run knows of the conversation: enough to never trap the
// agent, and to tell it what it has not heard yet.
type Turn struct {
	// Prompts counts the person's prompts in the run.
	Prompts int `json:"prompts,omitempty"`
	// Aside is set from a later prompt than the first until there is progress.
	Aside bool `json:"aside,omitempty"`
	// AsideAt is the project before the first script of such a turn, by which
	// its changes count as progress.
	AsideAt world.Snapshot `json:"aside_at,omitempty"`
	// Stalls counts refused stops in a row with no progress, by agent.
	Stalls map[string]int `json:"stalls,omitempty"`
	// Left holds the places that stops have moved on from since other progress
	// or a shell call.
	Left []string `json:"left,omitempty"`
	// Question is what the agent asked the person with `flowgate ask`.
	Question string `json:"question,omitempty"`
	// Waiting holds the person's events that the last stop waited for, until they reply.
	Waiting []string `json:"waiting,omitempty"`
	// Background is set while a line that the agent left running counts as a call under way.
	Background bool `json:"background,omitempty"`
	// Owing is set from a hand-over that rules refused until the next move.
	Owing bool `json:"owing,omitempty"`
	// Broken names the rules that refused the last hand-over, until one goes through.
	Broken []string `json:"broken,omitempty"`
	// Unbriefed is set while the main agent lacks the state's instructions.
	Unbriefed bool `json:"unbriefed,omitempty"`
	// Unsaid waits for a reply that reaches the agent, Untold for one that
	// reaches the person.
	Unsaid string `json:"unsaid,omitempty"`
	Untold string `json:"untold,omitempty"`
}

// Reminder is what one agent was last reminded of, and how long ago.
type Reminder struct {
	// Sum and Problem are digests of the last reminder and the last error.
	Sum     uint32 `json:"sum,omitempty"`
	Problem uint32 `json:"problem,omitempty"`
	Calls   int    `json:"calls,omitempty"`
	// Open counts calls that have begun and not ended.
	Open int `json:"open,omitempty"`
}

// Over reports whether the run has finished or was aborted.
func (r Run) Over() bool { return r.Status == Finished || r.Status == Aborted }

// Path names each flow under way with its state, as in "pdca.do".
func (r Run) Path() []string {
	path := make([]string, len(r.Frames))
	for i, frame := range r.Frames {
		path[i] = strings.TrimSuffix(frame.Flow+"."+frame.State, ".")
	}
	return path
}

// clone copies what a step edits in place. A frame's maps are shared, since
// most steps change none: they are replaced, through with and without.
func (r Run) clone() Run {
	r.Frames = slices.Clone(r.Frames)
	r.Turn.Stalls = maps.Clone(r.Turn.Stalls)
	r.Reminders = maps.Clone(r.Reminders)
	return r
}

// with returns a copy of a map that has one more entry.
func with[V any](entries map[string]V, key string, value V) map[string]V {
	changed := make(map[string]V, len(entries)+1)
	maps.Copy(changed, entries)
	changed[key] = value
	return changed
}

// without returns a map that lacks an entry, which is a copy if it had it.
func without[V any](entries map[string]V, key string) map[string]V {
	if _, has := entries[key]; has {
		entries = maps.Clone(entries)
		delete(entries, key)
	}
	return entries
}
