// Package stats counts what a project's journals hold: how runs ended, which
// gates fired, where the person stepped in, and how long the agent waited.
package stats

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
)

// Report is the figures for one period. Its lists have the largest first, and are never nil.
type Report struct {
	// Since is when the period began, or zero for all time.
	Since time.Time `json:"since,omitzero"`
	// Runs leaves out the Idle ones: default runs in which no change was seen.
	Runs      Runs        `json:"runs"`
	Idle      int         `json:"idle_runs"`
	Flows     []FlowRuns  `json:"flows"`
	Gates     []GateCount `json:"gates"`
	Overrides []Count     `json:"overrides"`
	// Notes counts the runs by the headings of their notes.
	Notes []Count `json:"notes"`
	// Waited is for all commands together, and Waits for each.
	Waited Wait   `json:"waited"`
	Waits  []Wait `json:"waits"`
}

// Runs counts runs by how they ended. Pass has those without notes.
type Runs struct {
	Total         int `json:"total"`
	Pass          int `json:"pass"`
	PassWithNotes int `json:"pass_with_notes"`
	Partial       int `json:"partial"`
	Fail          int `json:"fail"`
	Aborted       int `json:"aborted"`
	Open          int `json:"open"`
}

// FlowRuns is Runs for one outermost flow.
type FlowRuns struct {
	Flow string `json:"flow"`
	Runs
	// Waited is the time that the agent waited in these runs, in milliseconds.
	Waited int64 `json:"waited_ms"`
}

// Effects counts a gate's firings by what came of them.
type Effects struct {
	Refused    int `json:"refused"`
	Asked      int `json:"asked"`
	Warned     int `json:"warned"`
	LetThrough int `json:"let_through"`
}

// Add counts one firing.
func (e *Effects) Add(effect Effect) {
	switch effect {
	case Refused:
		e.Refused++
	case Asked:
		e.Asked++
	case Warned:
		e.Warned++
	case LetThrough:
		e.LetThrough++
	}
}

// Total counts all the firings.
func (e Effects) Total() int { return e.Refused + e.Asked + e.Warned + e.LetThrough }

// GateCount is what one gate did.
type GateCount struct {
	Gate
	Effects
	// Overridden counts the waivers, pauses, gotos and aborts that followed its refusal.
	Overridden int `json:"overridden"`
	// LastSaid is the beginning of its latest refusal, which tells what a guard is about. A rule has none.
	LastSaid string `json:"last_said,omitempty"`

	saidAt time.Time
}

// Count is how often a named thing happened.
type Count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Wait is the time that agents spent waiting for a command, in milliseconds.
type Wait struct {
	Command string `json:"command,omitempty"`
	Count   int    `json:"count"`
	Total   int64  `json:"total_ms"`
	Median  int64  `json:"median_ms"`
	Longest int64  `json:"longest_ms"`
}

// Counter makes reports. It remembers each journal, so that a later report reads
// only those that have grown. The zero Counter is ready, and safe for concurrent use.
type Counter struct {
	lock    sync.Mutex
	digests map[string]*digest
}

// Count reports on the runner's project since a moment, or on all of it for the
// zero time. A run counts if its last step is in the period. The error tells of
// journals that could not be read; the rest are counted all the same.
func (c *Counter) Count(project *runner.Runner, since time.Time) (Report, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	var errs []error
	var inPeriod []*digest
	digests := map[string]*digest{}
	for journal, err := range project.Journals() {
		d := c.digests[journal.Folder]
		if err == nil && !journal.Updated.Before(since) {
			if d == nil || !d.updated.Equal(journal.Updated) {
				d, err = digestOf(journal)
			}
			inPeriod = append(inPeriod, d)
		}
		if errs = append(errs, err); err == nil {
			digests[journal.Folder] = d
		}
	}
	c.digests = digests
	return report(inPeriod, since), errors.Join(errs...)
}

func report(digests []*digest, since time.Time) Report {
	r := Report{Since: since}
	flows, notes, overrides := map[string]*FlowRuns{}, map[string]int{}, map[string]int{}
	gates, waits := map[Gate]*GateCount{}, map[string][]int64{}
	var allWaits []int64
	gate := func(name Gate) *GateCount {
		gates[name] = cmp.Or(gates[name], &GateCount{Gate: name})
		return gates[name]
	}
	for _, d := range digests {
		switch {
		case d.ofRules:
		case d.idle:
			r.Idle++
		default:
			flows[d.flow] = cmp.Or(flows[d.flow], &FlowRuns{Flow: d.flow})
			flows[d.flow].add(d)
			r.Runs.add(d)
			flows[d.flow].Waited += d.waitedSince(since)
			for _, heading := range headings(d.notes) {
				notes[heading]++
			}
		}
	}
	for _, s := range stepsOnce(digests) {
		if s.time.Before(since) {
			continue
		}
		for _, firing := range s.firings {
			g := gate(firing.Gate)
			if g.Add(firing.Effect); firing.Why != "" && s.time.After(g.saidAt) {
				g.LastSaid, g.saidAt = firing.Why, s.time
			}
		}
		if s.override != "" {
			overrides[s.override]++
		}
		for _, name := range s.overridden {
			gate(name).Overridden++
		}
		for command, millis := range s.waited {
			waits[command], allWaits = append(waits[command], millis), append(allWaits, millis)
		}
	}

	r.Flows = ranked(flows, func(_ string, f *FlowRuns) (FlowRuns, int64, string) { return *f, int64(f.Total), f.Flow })
	r.Gates = ranked(gates, func(name Gate, g *GateCount) (GateCount, int64, string) { return *g, int64(g.Total()), name.String() })
	r.Overrides, r.Notes, r.Waited = Ranked(overrides), Ranked(notes), waitOf("", allWaits)
	r.Waits = ranked(waits, func(command string, millis []int64) (Wait, int64, string) {
		wait := waitOf(command, millis)
		return wait, wait.Total, command
	})
	return r
}

func (r *Runs) add(d *digest) {
	r.Total++
	switch {
	case d.standing == flow.Pass && len(d.notes) == 0:
		r.Pass++
	case d.standing == flow.Pass:
		r.PassWithNotes++
	case d.standing == flow.Partial:
		r.Partial++
	case d.standing == flow.Fail:
		r.Fail++
	case d.standing == "aborted":
		r.Aborted++
	default:
		r.Open++
	}
}

// headings gives the words before the colon of each note, without repeats.
func headings(notes []string) []string {
	var found []string
	for _, note := range notes {
		heading, _, _ := strings.Cut(note, ": ")
		// A long list has its length in the heading, as in "Flaky (5)".
		if bare, counted := strings.CutSuffix(strings.TrimRight(heading, "0123456789)"), " ("); counted {
			heading = bare
		}
		found = append(found, singular(heading))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// singular joins the headings that a receipt words by their number.
func singular(heading string) string {
	for _, plural := range []string{"Tests ", "Existing tests ", "New tests "} {
		if rest, found := strings.CutPrefix(heading, plural); found {
			return strings.TrimSuffix(plural, "s ") + " " + rest
		}
	}
	return heading
}

func waitOf(command string, millis []int64) Wait {
	wait := Wait{Command: command, Count: len(millis)}
	if slices.Sort(millis); len(millis) > 0 {
		wait.Median, wait.Longest = millis[(len(millis)-1)/2], millis[len(millis)-1]
	}
	for _, one := range millis {
		wait.Total += one
	}
	return wait
}

// Ranked lists counts, the largest first.
func Ranked(counts map[string]int) []Count {
	return ranked(counts, func(name string, count int) (Count, int64, string) { return Count{name, count}, int64(count), name })
}

// ranked makes a row of each entry, and sorts the rows by falling size and then by name.
func ranked[K comparable, V, Row any](entries map[K]V, describe func(K, V) (row Row, size int64, name string)) []Row {
	keys := slices.SortedFunc(maps.Keys(entries), func(a, b K) int {
		_, sizeA, nameA := describe(a, entries[a])
		_, sizeB, nameB := describe(b, entries[b])
		return cmp.Or(cmp.Compare(sizeB, sizeA), cmp.Compare(nameA, nameB))
	})
	rows := make([]Row, len(keys))
	for i, key := range keys {
		rows[i], _, _ = describe(key, entries[key])
	}
	return rows
}
