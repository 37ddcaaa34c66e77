package workspace

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/prose"
	"github.com/flowgate/flowgate/internal/testdiff"
	"github.com/flowgate/flowgate/internal/testrun"
)

// Each suite has one baseline for the project, of which a run takes a copy when
// its work begins. A result replaces the project's only while its run has done
// no work, or when that run ends, so a failure in mid-run never becomes one.
// Other runs would see the same failure, and keep clear of it by its debt.

// baseline is a result that later ones are compared with.
type baseline struct {
	result
	// Fresh is set in a run's copy if the suite ran at the start of that run.
	Fresh bool `json:"fresh,omitempty"`
}

// debt is what an open run has broken in one suite.
type debt struct {
	Version int      `json:"version"`
	Tests   []string `json:"tests,omitempty"`
	// Status is set when the suite as a whole is worse, with no test to name.
	Status string `json:"status,omitempty"`
}

func (w *Workspace) projectBaselineFile(suite task) string {
	return filepath.Join(w.stateDir(), "baselines", suite.key())
}

func (w *Workspace) runBaselineFile(suite task) string {
	return filepath.Join(w.workDir(), "baseline-"+suite.key())
}

// latestFile holds the run's last result, which is the next baseline if the run ends on it.
func (w *Workspace) latestFile(suite task) string {
	return filepath.Join(w.workDir(), "latest-"+suite.key())
}

func (w *Workspace) debtFile(suite task) string {
	return filepath.Join(w.stateDir(), "debts", suite.key(), filepath.Base(w.options.RunDir))
}

func readBaseline(name string) *baseline {
	if b := new(baseline); readJSON(name, b) && b.Version == jobVersion {
		return b
	}
	return nil
}

func (w *Workspace) runBaseline(suite task) *baseline {
	if w.options.RunDir == "" {
		return nil
	}
	return readBaseline(w.runBaselineFile(suite))
}

// adoptBaseline may fail, and the run then takes a baseline of its own.
func (w *Workspace) adoptBaseline(suite task) {
	if data, err := os.ReadFile(w.projectBaselineFile(suite)); err == nil {
		_ = store(w.runBaselineFile(suite), data)
	}
}

// TakeBaseline runs the suites that have no baseline yet, ahead of a change to paths.
func (w *Workspace) TakeBaseline(paths, artifacts []string) error {
	for _, suite := range w.suites() {
		if _, err := os.Stat(w.runBaselineFile(suite)); err == nil || !suite.covers(paths) {
			continue
		}
		worked, err := w.hasWorkedOn(suite, artifacts)
		if err != nil {
			return err
		}
		if worked {
			continue
		}
		found, err := w.obtain(request{task: suite, label: "tests()", artifacts: artifacts})
		if errors.Is(err, world.ErrNotAllowed) {
			return nil
		}
		if err == nil {
			err = w.account(suite, found, artifacts)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// hasWorkedOn reports whether the run's calls have changed code that a suite covers.
func (w *Workspace) hasWorkedOn(suite task, artifacts []string) (bool, error) {
	authored, err := w.Authored(w.options.Start)
	var paths []string
	for _, file := range authored.Files {
		paths = append(paths, file.Path)
	}
	paths = slices.DeleteFunc(glob.Outside(paths, artifacts), prose.Is)
	return len(paths) > 0 && suite.covers(paths), err
}

// account takes note of a suite's result: as the baseline while the run has
// done no work, and otherwise for what it has broken.
func (w *Workspace) account(suite task, found result, artifacts []string) error {
	if !w.stores() || w.options.Watching || w.options.Start == "" || found.private || w.accounted[suite.key()] == found.ID {
		return nil
	}
	w.accounted[suite.key()] = found.ID
	worked, err := w.hasWorkedOn(suite, artifacts)
	if err != nil {
		return err
	}
	changed, err := w.Changed(w.options.Start)
	if err != nil {
		return err
	}
	before := w.runBaseline(suite)
	// The agent's change may have escaped the ledger, so a baseline that exists
	// gives way only to a result on the very files that the run began with.
	if !worked && (before == nil || len(glob.Outside(changed, artifacts)) == 0) {
		_ = os.Remove(w.debtFile(suite))
		_ = os.Remove(w.latestFile(suite))
		w.promote(suite, found)
		return storeJSON(w.runBaselineFile(suite), baseline{result: found, Fresh: true})
	}
	if err := storeJSON(w.latestFile(suite), baseline{result: found}); err != nil {
		return err
	}
	var was world.TestResult
	if before != nil {
		was = before.Tests
	}
	owed := debt{Version: jobVersion}
	owed.Tests, _, _ = testdiff.Failures(was, found.Tests)
	if status := found.Tests.Status; !found.passed() && len(found.Tests.Failed) == 0 && status != was.Status && status != world.TestsNoRunner {
		owed.Status = status
	}
	if len(owed.Tests) == 0 && owed.Status == "" {
		_ = os.Remove(w.debtFile(suite))
		return nil
	}
	return storeJSON(w.debtFile(suite), owed)
}

// promote makes a result the project's baseline, unless it shows another run's debt.
func (w *Workspace) promote(suite task, found result) {
	// A run that was left open long ago ends with an old result.
	if !w.hasBaselineAfter(suite, found.Started) && len(w.owedByOthers(suite, found.Tests)) == 0 {
		_ = storeJSON(w.projectBaselineFile(suite), baseline{result: found})
	}
}

// owedByOthers lists what other open runs broke and is still so in a result: ids
// of tests, or the status of the whole.
func (w *Workspace) owedByOthers(suite task, now world.TestResult) []string {
	var owed []string
	own := w.debtFile(suite)
	files, _ := os.ReadDir(filepath.Dir(own))
	for _, file := range files {
		var d debt
		_, gone := os.Stat(filepath.Join(filepath.Dir(w.options.RunDir), file.Name(), "work"))
		if file.Name() == filepath.Base(own) || gone != nil || !readJSON(filepath.Join(filepath.Dir(own), file.Name()), &d) {
			continue
		}
		// A later baseline can only have been taken when none of the debt still failed.
		if info, err := file.Info(); err == nil && w.hasBaselineAfter(suite, info.ModTime()) {
			continue
		}
		owed = append(owed, slices.DeleteFunc(d.Tests, func(id string) bool {
			_, fails := slices.BinarySearch(now.Failed, id)
			return !fails
		})...)
		if d.Status != "" && d.Status == now.Status {
			owed = append(owed, d.Status)
		}
	}
	return owed
}

func (w *Workspace) hasBaselineAfter(suite task, moment time.Time) bool {
	current := readBaseline(w.projectBaselineFile(suite))
	return current != nil && current.Started.After(moment)
}

// TestBaseline gives the earlier results of the suites that Tests runs. A
// failure that another run has caused is not among them.
func (w *Workspace) TestBaseline(artifacts []string) (world.TestBaseline, error) {
	due, results, err := w.dueSuites(artifacts)
	if err != nil {
		return world.TestBaseline{}, err
	}
	all := world.TestBaseline{Commands: w.options.Commands["test"]}
	if len(all.Commands) == 0 {
		all.Commands = testrun.Detect(w.root())
	}
	for _, suite := range due {
		before := w.runBaseline(suite)
		if before == nil {
			continue
		}
		others, err := w.changedByOthers(&before.result, artifacts)
		if err != nil {
			return world.TestBaseline{}, err
		}
		if len(suite.Commands) > 0 && suite.Commands[0].When != "" {
			others = slices.DeleteFunc(others, func(path string) bool { return !suite.covers([]string{path}) })
		}
		all.Others, results = append(all.Others, others...), append(results, before.Tests)
	}
	if len(results) > 0 {
		all.Result = testrun.Join(results)
	}
	for _, suite := range due {
		if latest := readBaseline(w.latestFile(suite)); latest != nil {
			all.Owed = append(all.Owed, w.owedByOthers(suite, latest.Tests)...)
		}
	}
	return all, nil
}

// changedByOthers lists the files that are not as a result found them, apart
// from the run's own changes.
func (w *Workspace) changedByOthers(before *result, artifacts []string) ([]string, error) {
	authored, err := w.Authored(w.options.Start)
	if err != nil {
		return nil, err
	}
	start, err := w.load(w.options.Start)
	if err != nil {
		return nil, err
	}
	stale, err := w.staleFiles(before, artifacts)
	then, _ := tree.Decode(before.Before)
	if err != nil {
		// The result's commit is gone, so anything may have changed.
		return []string{"."}, nil //nolint:nilerr
	}
	own := map[string]world.AuthoredFile{}
	for _, file := range authored.Files {
		own[file.Path] = file
	}
	var others, touched []string
	for _, path := range stale {
		file, isOwn := own[path]
		_, wasUncommitted := start.Recorded(path)
		switch {
		case w.suiteRewrites(path):
		case !isOwn, file.Shared && !wasUncommitted:
			others = append(others, path)
		default:
			touched = append(touched, path)
		}
	}
	touched, err = w.scan.Differing(then, start, touched)
	return append(others, touched...), err
}

// EndWork hands the last results of a run that is over on to later runs, and
// drops its ledger. A run that ends in doubt hands on no new failure while
// another is at work, which may have caused it without having run the suite yet.
func (w *Workspace) EndWork(inDoubt bool) {
	if !w.stores() {
		return
	}
	for _, suite := range w.suites() {
		brokeSome := os.Remove(w.debtFile(suite)) == nil
		if brokeSome && w.options.Start != "" {
			// The work that failed may have been taken back, with no test run since.
			if worked, err := w.hasWorkedOn(suite, nil); err == nil && !worked {
				continue
			}
		}
		if latest := readBaseline(w.latestFile(suite)); latest != nil && (!inDoubt || !brokeSome || !w.othersAtWork()) {
			w.promote(suite, latest.result)
		}
	}
	_ = os.RemoveAll(w.workDir())
}

// othersAtWork reports whether another run is open and has a ledger.
func (w *Workspace) othersAtWork() bool {
	open, _ := os.ReadDir(filepath.Join(w.stateDir(), "open"))
	return slices.ContainsFunc(open, func(run os.DirEntry) bool {
		_, err := os.Stat(filepath.Join(filepath.Dir(w.options.RunDir), run.Name(), "work"))
		return err == nil && run.Name() != filepath.Base(w.options.RunDir)
	})
}

func readJSON[T any](name string, into *T) bool {
	data, err := os.ReadFile(name)
	return err == nil && json.Unmarshal(data, into) == nil
}

func storeJSON[T any](name string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return store(name, data)
}
