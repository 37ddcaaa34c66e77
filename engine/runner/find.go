package runner

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/internal/store"
)

// ErrNoRun means that there is no run for a command to act on.
var ErrNoRun = errors.New("no run is active; begin one with `flowgate start FLOW` (`flowgate list` names the flows)")

// found is a run with its record as read without a lock.
type found struct {
	storedRun
	record store.Record
}

// pointedRun returns the run that the session's hooks last looked at. Only its
// record can say whether it is still the session's.
func (r *Runner) pointedRun() (storedRun, bool, error) {
	if r.Session == "" {
		return storedRun{}, false, nil
	}
	for home := range r.allProjects() {
		id, err := store.Open(home).SessionRun(r.Session)
		if errors.Is(err, store.ErrDamagedIndex) && r.reindex(home) == nil {
			id, err = store.Open(home).SessionRun(r.Session)
		}
		if id != "" || err != nil {
			return runAt(home, id), err == nil, err
		}
	}
	return storedRun{}, false, nil
}

func (r *Runner) reindex(home string) error {
	if r.DryRun {
		return nil
	}
	return store.Open(home).Reindex(r.Session)
}

// mendIndexes looks at the journals of a project whose indexes know of no run
// at all, before anyone is told that there is none.
func (r *Runner) mendIndexes() error {
	for home := range r.projects() {
		state := store.Open(home)
		if latest, _ := state.Latest(); latest == "" && len(state.List(store.OpenRuns))+len(state.List(store.Unmoved)) == 0 {
			if err := r.reindex(home); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Runner) owns(record store.Record) bool {
	return record.IsOpen() && r.Session != "" && record.Owner.Session == r.Session
}

func (r *Runner) sessionRun() (found, bool, error) {
	run, ok, err := r.pointedRun()
	if !ok {
		return found{}, false, err
	}
	record, err := run.Load()
	return found{run, record}, err == nil && r.owns(record), err
}

// listed reads the open runs of an index, oldest first.
func (r *Runner) listed(index store.Index) ([]found, error) {
	var runs []found
	var errs []error
	for home := range r.projects() {
		for _, id := range store.Open(home).List(index) {
			run := runAt(home, id)
			record, err := run.Load()
			if errs = append(errs, err); record.IsOpen() && !record.Unmoved {
				runs = append(runs, found{run, record})
			}
		}
	}
	slices.SortFunc(runs, func(a, b found) int { return a.record.Started.Compare(b.record.Started) })
	return runs, errors.Join(errs...)
}

// selected finds the run that a command means: the one named, else the calling
// session's, else the only open one.
func (r *Runner) selected() (found, error) {
	if r.RunID != "" {
		return r.named()
	}
	own, ok, err := r.sessionRun()
	if err != nil {
		return found{}, err
	}
	if ok && !own.record.Unmoved {
		return own, nil
	}
	if !ok {
		return r.onlyOpen()
	}
	// An unmoved default run yields to one that waits for a session.
	if waiting, _ := r.waiting(); len(waiting) > 0 {
		return waiting[0], nil
	}
	return own, nil
}

func (r *Runner) onlyOpen() (found, error) {
	if err := r.mendIndexes(); err != nil {
		return found{}, err
	}
	all, err := r.listed(store.OpenRuns)
	runs := all
	if len(all) > 1 {
		runs = withoutLapsed(all)
	}
	switch {
	case err != nil:
		return found{}, err
	case len(all) == 0:
		return found{}, ErrNoRun
	case len(runs) == 0:
		return found{}, fmt.Errorf("%w\n%d runs have lapsed; `flowgate runs` lists them, and `flowgate prune` ends them", ErrNoRun, len(all))
	case len(runs) > 1:
		return found{}, fmt.Errorf("%d runs are active; name one with --run ID:\n%s\nThe person can end them all with `flowgate abort --all`", len(runs), describeRuns(runs, mostListed))
	}
	return runs[0], nil
}

// selectedOrLatest is selected for commands that only read.
func (r *Runner) selectedOrLatest() (found, error) {
	run, err := r.selected()
	if !errors.Is(err, ErrNoRun) {
		return run, err
	}
	run, latestErr := r.latest()
	if errors.Is(latestErr, ErrNoRun) {
		return run, err // It may tell of lapsed runs.
	}
	return run, latestErr
}

// latest finds the run that ended last.
func (r *Runner) latest() (found, error) {
	for home := range r.projects() {
		id, err := store.Open(home).Latest()
		if errors.Is(err, store.ErrDamagedIndex) && r.reindex(home) == nil {
			id, err = store.Open(home).Latest()
		}
		if err != nil {
			return found{}, err
		}
		if id == "" {
			continue
		}
		if record, err := runAt(home, id).Load(); err != nil || record.Exists() {
			return found{runAt(home, id), record}, err
		}
	}
	return found{}, ErrNoRun
}

func (r *Runner) named() (found, error) {
	var matches []found
	for home := range r.allProjects() {
		for _, id := range store.Open(home).IDs() {
			if !strings.HasPrefix(id, r.RunID) {
				continue
			}
			record, err := runAt(home, id).Load()
			if err != nil {
				return found{}, err
			}
			if record.Exists() && (!record.Unmoved || r.owns(record)) {
				matches = append(matches, found{runAt(home, id), record})
			}
		}
	}
	switch len(matches) {
	case 0:
		return found{}, fmt.Errorf("there is no run %q; `flowgate runs` lists them", r.RunID)
	case 1:
		return matches[0], nil
	}
	return found{}, fmt.Errorf("%q is the beginning of several runs; name one in full:\n%s", r.RunID, describeRuns(matches, mostListed))
}

// mostListed is how many runs an error names.
const mostListed = 10

func describeRuns(runs []found, mostShown int) string {
	var lines []string
	for _, run := range runs[max(len(runs)-mostShown, 0):] {
		lines = append(lines, fmt.Sprintf("  %s  %s (%s)", run.ID, strings.Join(run.record.Run.Path(), " > "), run.record.Run.Status))
	}
	if len(runs) > mostShown {
		lines = append(lines, "  and older ones: see `flowgate runs`")
	}
	return strings.Join(lines, "\n")
}
