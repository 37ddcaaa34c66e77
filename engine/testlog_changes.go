package engine

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/prose"
	"github.com/flowgate/flowgate/internal/testdiff"
	"github.com/flowgate/flowgate/internal/text"
)

// wholeSuite stands for the tests of a command that names none.
const wholeSuite = "the suite"

// changes runs the suite, and compares it with how it stood before the run.
func (t testLog) changes(artifacts []string) (world.TestChanges, error) {
	now, err := t.world.Tests("", artifacts)
	// A failure that the run has caused does not go away because the allowance has lapsed since.
	mayNotRun := errors.Is(err, world.ErrNotAllowed) && (len(t.tests.Broke) == 0 || t.tests.Status == world.TestsPassed)
	if err != nil && !mayNotRun {
		return world.TestChanges{}, err
	}
	before, err := t.world.TestBaseline(artifacts)
	switch {
	case err != nil:
		return world.TestChanges{}, err
	case mayNotRun && len(before.Commands) == 0:
		now.Status = world.TestsNoRunner // An allowance would change nothing.
	case mayNotRun:
		// The files still show which tests were edited or removed, and the receipt says that none ran.
		changes, _, err := t.compare(before, world.TestResult{}, artifacts)
		changes.Status, t.tests.NotAllowed = world.TestsNoRunner, true
		return changes, err
	}
	if now, err = t.withoutFlakes(before.Result, now, artifacts); err != nil {
		return world.TestChanges{}, err
	}
	t.saw(now, true)
	changes, _, err := t.compare(before, now, artifacts)
	if err == nil {
		t.sawBroken(changes)
	}
	return changes, err
}

// withoutFlakes gives a new failure a second chance: alone, and then in another
// whole run. Passing alone is not enough, since one test can break another.
func (t testLog) withoutFlakes(was, first world.TestResult, artifacts []string) (world.TestResult, error) {
	const mostRetried = 10
	broke, _, _ := testdiff.Failures(was, first)
	if first.Status != world.TestsFailed || len(broke) == 0 || len(broke) > mostRetried {
		return first, nil
	}
	for _, id := range broke {
		if alone, err := t.world.Tests(id, artifacts); err != nil || alone.Status != world.TestsPassed {
			return first, err
		}
	}
	second, err := t.world.TestsAgain(artifacts)
	if err != nil || len(within(broke, second.Passed)) < len(broke) {
		return first, err
	}
	t.tests.Flaky = union(t.tests.Flaky, broke)
	return second, nil
}

// compare takes a result with no Status where the tests did not run on the
// files as they are. Suspects are new tests that failed, and were perhaps edited since.
func (t testLog) compare(before world.TestBaseline, now world.TestResult, artifacts []string) (changes world.TestChanges, suspects []string, err error) {
	var own []string
	if t.run.Start != "" {
		done, err := work(t).authored(t.run.Start, artifacts)
		if err != nil {
			return changes, nil, err
		}
		own = pathsOf(done.Files, nil)
	}
	was, others := before.Result, append([]string{}, t.code(before.Others, artifacts)...)
	was.Failed = except(was.Failed, before.Owed)
	diff := testdiff.Compare(testdiff.Input{
		Files: own, Others: others, Before: textsOf(t.world.Original), After: textsOf(t.world.ReadFile),
		TestFiles: t.program.Config.TestFiles, Commands: before.Commands, Was: was, Now: now,
	})
	changes = world.TestChanges{
		Status: now.Status, Was: was.Status, Others: others,
		Broke: diff.Broke, Mended: diff.Mended, StillFailing: diff.StillFailing,
		Added: diff.Added, Edited: diff.Edited, Removed: diff.Removed, Skipped: diff.Skipped, Setup: diff.Setup,
		AddedSkipped: diff.AddedSkipped,
	}
	changes.Worse = len(diff.Broke) > 0 || runsWorse(was, now, len(diff.Removed)+len(diff.Skipped))
	changes.Doubtful = changes.Worse && (len(others) > 0 || len(before.Owed) > 0 && len(except(diff.Broke, before.Owed)) == 0 ||
		slices.Contains([]string{world.TestsBroken, world.TestsTimeout, world.TestsNoRunner}, was.Status) && len(was.Passed) == 0 && was.Status != now.Status ||
		was.Status == "" && now.Status == world.TestsTimeout)
	suspects, err = t.explainRecoveries(&changes, was, now, own, artifacts)
	return changes, suspects, err
}

// runsWorse judges the suite as a whole, for when no test can be named. Dropped
// counts the tests that are known to have been taken out.
func runsWorse(was, now world.TestResult, dropped int) bool {
	switch now.Status {
	case world.TestsBroken, world.TestsTimeout:
		// One package that never compiled must not excuse another.
		return was.Status != now.Status || now.Status == world.TestsBroken && len(now.Passed)+len(now.Failed)+dropped < len(was.Passed)
	case world.TestsFailed:
		return len(now.Failed) == 0 && was.Status != world.TestsFailed
	case world.TestsNoRunner:
		return was.Status == world.TestsPassed || was.Status == world.TestsFailed
	}
	return false
}

// sawBroken remembers the files on which tests were last seen to fail newly.
func (t testLog) sawBroken(changes world.TestChanges) {
	broke := changes.Broke
	if changes.Worse && changes.Status == world.TestsFailed && len(broke) == 0 {
		broke = []string{wholeSuite}
	}
	if len(broke) == 0 || t.tests.At == "" {
		return
	}
	seen := map[string]string{}
	for at, key := range t.tests.Broke {
		if key, _ = t.keep(except(t.kept(key), broke)); key != "" {
			seen[at] = key
		}
	}
	seen[string(t.tests.At)], _ = t.keep(union(t.kept(seen[string(t.tests.At)]), broke))
	t.tests.Broke = seen
}

// explainRecoveries asks, of each test that newly failed and now does not, what changed in between.
func (t testLog) explainRecoveries(changes *world.TestChanges, was, now world.TestResult, own, artifacts []string) (suspects []string, err error) {
	changes.Flaky, changes.Masked = union(t.tests.Flaky, nil), []string{}
	if now.Status != world.TestsPassed && now.Status != world.TestsEmpty && len(now.Failed) == 0 {
		return nil, nil
	}
	for _, at := range slices.Sorted(maps.Keys(t.tests.Broke)) {
		recovered := except(t.kept(t.tests.Broke[at]), now.Failed)
		if len(recovered) == 0 {
			continue
		}
		changed, err := t.world.Changed(world.Snapshot(at))
		if err != nil {
			return nil, err
		}
		code := t.code(changed, artifacts)
		source := except(glob.Outside(code, t.program.Config.TestFiles), changes.Setup)
		switch tests := within(except(code, source), own); {
		case len(changed) == 0:
			changes.Flaky = union(changes.Flaky, recovered)
		case len(tests) > 0 && len(source) == 0:
			changes.Masked = union(changes.Masked, recovered)
		case len(tests) > 0:
			suspects = union(suspects, except(recovered, was.Passed))
		}
	}
	return suspects, nil
}

// code leaves out the artifacts, and the prose that is no test's fixture.
func (t testLog) code(paths, artifacts []string) []string {
	return slices.DeleteFunc(glob.Outside(paths, artifacts), func(path string) bool {
		return prose.Is(path) && !glob.MatchAny(t.program.Config.TestFiles, path)
	})
}

func textsOf(read func(path string) ([]byte, error)) func(string) testdiff.Text {
	return func(path string) testdiff.Text {
		data, err := read(path)
		return testdiff.Text{Exists: !errors.Is(err, fs.ErrNotExist), Known: err == nil, Content: text.Decode(data)}
	}
}
