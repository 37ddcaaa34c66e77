package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/flowgate/flowgate/engine/internal/workspace/ledger"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/testdiff"
)

// workDir, in a run's folder, has the ledger and the baselines of the tests.
func (w *Workspace) workDir() string { return filepath.Join(w.options.RunDir, "work") }

func (w *Workspace) ledger() ledger.Ledger { return ledger.Ledger(w.workDir()) }

// BeginWork starts the run's record afresh.
func (w *Workspace) BeginWork(testFiles []string) (world.Snapshot, error) {
	if w.stores() {
		if err := os.RemoveAll(w.workDir()); err != nil {
			return "", err
		}
	}
	start, err := w.snapshot()
	if err != nil {
		return "", err
	}
	mark := markOf(start)
	w.options.Start, w.entries = start, []ledger.Entry{mark}
	clear(w.authored)
	clear(w.accounted)
	if !w.stores() {
		return start, nil
	}
	w.keepTexts(start, func(path string) bool { return testdiff.WorthKeeping(path, testFiles) })
	w.keepTextsWithStubs(start)
	for _, suite := range w.suites() {
		w.adoptBaseline(suite)
	}
	return start, w.ledger().Add(mark)
}

// note adds to the record of a run whose work has begun.
func (w *Workspace) note(entries ...ledger.Entry) error {
	if w.entries != nil {
		w.entries = append(w.entries, entries...)
	}
	if len(entries) == 0 || !w.stores() || !w.ledger().Begun() {
		return nil
	}
	return w.ledger().Add(entries...)
}

// readLedger reads the run's ledger once for a step.
func (w *Workspace) readLedger() []ledger.Entry {
	if w.entries == nil && w.options.Start != "" {
		w.entries = w.ledger().Entries(w.fromHome(w.root()))
		if w.options.Place != Outside {
			w.entries = append(w.entries, w.ledger().UnderWay(w.home())...)
		}
	}
	return w.entries
}

// BeginCall notes how the files that a call names stand before it.
func (w *Workspace) BeginCall(call world.Call) error {
	if !w.stores() {
		return nil
	}
	if call.Git {
		// Git is about to replace the times that tell whose the files are. The
		// call may be the mend for whatever keeps this from working.
		_, _ = w.judgeChanges(w.options.Start)
	}
	return described(w.ledger().Begin(call, w.home(), w.checkoutsOf(call)))
}

// EndCall records a call once, however often its step is played again.
func (w *Workspace) EndCall(call world.Call) error {
	if !w.stores() || w.ended {
		return nil
	}
	w.ended = true
	w.dropScan()
	w.noteIgnoredWrites(call.Writes)
	return described(w.ledger().End(call, w.home(), w.checkoutsOf(call)))
}

// EndTurn forgets the calls that began and never ran.
func (w *Workspace) EndTurn() {
	if w.stores() {
		w.ledger().DropUnended()
	}
}

func described(err error) error {
	if err != nil {
		return fmt.Errorf("cannot record the tool call: %w", err)
	}
	return nil
}

// checkoutsOf lists, from home, this checkout and any other that a call reaches.
func (w *Workspace) checkoutsOf(call world.Call) []string {
	const mostPlaces = 20
	checkouts := []string{w.fromHome(w.root())}
	for _, place := range call.Places[:min(len(call.Places), mostPlaces)] {
		if root, _, inside := w.locate(place); inside && !slices.Contains(checkouts, w.fromHome(root)) {
			checkouts = append(checkouts, w.fromHome(root))
		}
	}
	return checkouts
}

func (w *Workspace) fromHome(root string) string {
	relative, _ := within(w.home(), root)
	return relative
}
