package runner

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/internal/statedir"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/internal/workspace"
)

// unusedTime is how long test results, texts and sessions' notes are kept after their last use.
const unusedTime = 30 * day

// Pruned tells what Prune removed or, in a dry run, would remove.
type Pruned struct {
	// Aborted are the open runs that had lapsed.
	Aborted []engine.Run
	// Journals counts the ended runs that were deleted, and Compacted those that lost only their working files.
	Journals, Compacted int
	// Sessions counts the sessions whose record under the standing rules was cleared.
	Sessions int
	// Pins counts the copies of flows that no run follows.
	Pins int
	// OldItems counts the old test results, texts and notes.
	OldItems int
	// Bytes is the size of all that was removed.
	Bytes int64
	// OpenRuns and EndedRuns count those that are left.
	OpenRuns, EndedRuns int
}

// Prune aborts the runs that have lapsed, and removes what the project can do
// without. It deletes the journals that ended before a time. With the zero time
// it goes by keep_runs in the config, and with neither it deletes none.
func (r *Runner) Prune(endedBefore time.Time) (Pruned, error) {
	open, unreadable := r.listed(store.OpenRuns)
	lapsed := slices.DeleteFunc(slices.Clone(open), func(run found) bool { return !run.hasLapsed() })
	aborted, err := r.abortEach(lapsed, "lapsed")
	total, errs := Pruned{Aborted: aborted, OpenRuns: len(open) - len(aborted)}, []error{err}
	for home := range r.projects() {
		p := pruning{Pruned: &total, runner: r, home: home, endedBefore: endedBefore, thorough: true}
		errs = append(errs, p.run())
	}
	if err := errors.Join(errs...); err != nil {
		return total, err // It has met the runs that cannot be read, too.
	}
	return total, unreadable
}

// tidy is the automatic prune, which runs once a day at the start of a session. It ends no run. If it runs
// out of time, the next session goes on with it.
func (r *Runner) tidy() {
	const patience = time.Second
	for home := range r.projects() {
		state := store.Open(home)
		if since := time.Since(state.Tidied().Time()); r.DryRun || since >= 0 && since < day || !state.Exists() {
			continue
		}
		p := pruning{Pruned: &Pruned{}, runner: r, home: home, deadline: time.Now().Add(patience)}
		if !errors.Is(p.run(), errOutOfTime) { // `flowgate prune` reports any other fault.
			_ = state.Tidied().Put("")
		}
	}
}

var errOutOfTime = errors.New("out of time")

// pruning is one pass over a project's state folder.
type pruning struct {
	*Pruned
	runner      *Runner
	home        string
	endedBefore time.Time
	// thorough also reads the journals that are packed, to learn which pins they need.
	thorough bool
	deadline time.Time // zero for none

	pinsInUse map[string]bool
	// workBegan is the start of the oldest run or watch that may still be at work.
	workBegan time.Time
}

func (p *pruning) run() error {
	state, now := store.Open(p.home), time.Now()
	var errs []error
	if p.endedBefore.IsZero() {
		config, err := p.runner.loaderAt(p.home).Config()
		if errs = append(errs, err); err == nil && config.KeepRuns > 0 {
			p.endedBefore = now.Add(-config.KeepRuns)
		}
	}
	if !p.runner.DryRun {
		state.MakePrivate()
	}
	p.pinsInUse, p.workBegan = map[string]bool{}, now
	runs := state.Watches()
	for _, id := range state.IDs() {
		runs = append(runs, state.Run(id))
	}
	allRead := p.thorough
	for _, run := range runs {
		if !p.deadline.IsZero() && time.Now().After(p.deadline) {
			return errOutOfTime
		}
		if err := p.visit(storedRun{Run: run, home: p.home}); err != nil {
			errs, allRead = append(errs, err), false
		}
	}
	// A run that cannot be read may need any of them.
	if allRead {
		p.Pins += p.remove(state.UnusedPins(p.pinsInUse)...)
	}
	unusedSince := now.Add(-unusedTime)
	p.OldItems += p.remove(state.UnusedNotes(unusedSince)...)
	if statedir.Personal() != "" {
		p.OldItems += p.removeAnywhere(store.OlderThan(unusedSince, filepath.Dir(string(sessionMark("")))))
	}
	if p.endedBefore.After(unusedSince) {
		unusedSince = p.endedBefore
	}
	p.OldItems += p.remove(workspace.Unused(p.home, unusedSince, p.workBegan)...)
	if p.Journals > 0 && !p.runner.DryRun {
		if latest, _ := state.Latest(); latest != "" && !state.Run(latest).HasFolder() {
			errs = append(errs, p.runner.reindex(p.home))
		}
	}
	return errors.Join(errs...)
}

func (p *pruning) visit(run storedRun) error {
	lastStep := run.LastStep()
	if !p.thorough && !lastStep.IsZero() && run.IsPacked() {
		if lastStep.Before(p.endedBefore) {
			p.Journals += p.remove(run.Dir)
		}
		return nil
	}
	record, err := run.Load()
	switch {
	case err != nil:
		return err
	case !record.Exists():
		// Its first step never came.
		if info, err := os.Stat(run.Dir); err == nil && time.Since(info.ModTime()) > lapseTime {
			p.OldItems += p.remove(run.Dir)
		}
		return nil
	case run.IsWatch:
		return p.visitWatch(run, record)
	case record.Unmoved && time.Since(lastStep) > lapseTime:
		// Its session died without saying so.
		p.OldItems++
		_, err := p.runner.dropUnmoved(run)
		return err
	case record.IsOpen():
		p.pinsInUse[record.Pin] = true
		p.noteWork(record)
		return nil
	case lastStep.Before(p.endedBefore):
		p.Journals += p.remove(run.Dir)
		return nil
	}
	p.pinsInUse[record.Pin] = true
	p.EndedRuns++
	if run.IsPacked() && len(run.spentFiles(record)) == 0 {
		return nil
	}
	p.Compacted++
	return p.shed(run, record)
}

// visitWatch clears the watch of a session that has gone. Its journal is kept like
// a run's if the rules did anything in it.
func (p *pruning) visitWatch(watch storedRun, record store.Record) error {
	silence := unusedTime
	if record.Run.Unchecked == "" && record.Run.Status == engine.Active {
		silence = day // A new watch would do as well.
	}
	if !watch.IsRetired() && time.Since(watch.LastStep()) < silence {
		p.noteWork(record)
		return nil
	}
	isOld := watch.LastStep().Before(p.endedBefore)
	if !isOld && watch.IsPacked() {
		return nil
	}
	news, err := watch.rulesNews()
	switch {
	case err != nil:
		return err
	case isOld || len(news) == 0:
		p.Sessions += p.remove(watch.Dir)
		return nil
	case !watch.IsRetired() && !p.runner.DryRun:
		if watch.Run, err = watch.Retire(); err != nil {
			return err
		}
	}
	p.Sessions++
	return p.shed(watch, record)
}

func (p *pruning) noteWork(record store.Record) {
	// A run stores its texts during its first step, and is dated when that ends.
	if began := record.Started.Add(-day); began.Before(p.workBegan) {
		p.workBegan = began
	}
}

func (p *pruning) shed(run storedRun, record store.Record) error {
	if p.runner.DryRun {
		p.remove(run.spentFiles(record)...)
		return nil
	}
	unlock, err := run.Lock(p.runner.lockPatience)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // Another prune has deleted it.
	} else if err != nil {
		return err
	}
	defer unlock()
	before := sizeOf(run.Dir)
	err = run.shed(record)
	p.Bytes += max(before-sizeOf(run.Dir), 0)
	return err
}

// remove returns how many of the files and folders it has removed.
func (p *pruning) remove(paths ...string) int {
	return p.removeAnywhere(slices.DeleteFunc(paths, func(path string) bool { return !store.Open(p.home).Holds(path) }))
}

// removeAnywhere is remove for paths that need not lie in the project's state folder.
func (p *pruning) removeAnywhere(paths []string) (count int) {
	for _, path := range paths {
		if size := sizeOf(path); p.runner.DryRun || os.RemoveAll(path) == nil {
			p.Bytes, count = p.Bytes+size, count+1
		}
	}
	return count
}

func sizeOf(path string) (size int64) {
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		return nil
	})
	return size
}
