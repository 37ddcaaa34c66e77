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

// testChanges runs the suite, and compares it with how it stood before the run.
func (s *step) testChanges(artifacts []string) (world.TestChanges, error) {
	now, err := s.world.Tests("", artifacts)
	if err != nil {
		return world.TestChanges{}, err
	}
	before, err := s.world.TestBaseline(artifacts)
	if err != nil {
		return world.TestChanges{}, err
	}
	if now, err = s.withoutFlakes(before.Result, now, artifacts); err != nil {
		return world.TestChanges{}, err
	}
	s.sawTests(now, true)
	changes, _, err := s.compareTests(before, now, artifacts)
	if err == nil {
		s.sawBroken(changes)
	}
	return changes, err
}

// withoutFlakes gives a new failure a second chance: alone, and then in another
// whole run. Passing alone is not enough, since one test can break another.
func (s *step) withoutFlakes(was, first world.TestResult, artifacts []string) (world.TestResult, error) {
	const mostRetried = 10
	broke, _, _ := testdiff.Failures(was, first)
	if first.Status != world.TestsFailed || len(broke) == 0 || len(broke) > mostRetried {
		return first, nil
	}
	for _, id := range broke {
		if alone, err := s.world.Tests(id, artifacts); err != nil || alone.Status != world.TestsPassed {
			return first, err
		}
	}
	second, err := s.world.TestsAgain(artifacts)
	if err != nil || len(within(broke, second.Passed)) < len(broke) {
		return first, err
	}
	s.tests.Flaky = union(s.tests.Flaky, broke)
	return second, nil
}

// compareTests takes a result with no Status where the tests did not run on the
// files as they are. Suspects are new tests that failed, and were perhaps edited since.
func (s *step) compareTests(before world.TestBaseline, now world.TestResult, artifacts []string) (changes world.TestChanges, suspects []string, err error) {
	var own []string
	if s.run.Start != "" {
		done, err := s.authored(s.run.Start, artifacts)
		if err != nil {
			return changes, nil, err
		}
		own = pathsOf(done.Files, nil)
	}
	was, others := before.Result, append([]string{}, s.code(before.Others, artifacts)...)
	was.Failed = except(was.Failed, before.Owed)
	diff := testdiff.Compare(testdiff.Input{
		Files: own, Others: others, Before: textsOf(s.world.Original), After: textsOf(s.world.ReadFile),
		TestFiles: s.program.Config.TestFiles, Commands: before.Commands, Was: was, Now: now,
	})
	changes = world.TestChanges{
		Status: now.Status, Was: was.Status, Others: others,
		Broke: diff.Broke, Mended: diff.Mended, StillFailing: diff.StillFailing,
		Added: diff.Added, Edited: diff.Edited, Removed: diff.Removed, Skipped: diff.Skipped, Setup: diff.Setup,
	}
	changes.Worse = len(diff.Broke) > 0 || runsWorse(was, now, len(diff.Removed)+len(diff.Skipped))
	changes.Doubtful = changes.Worse && (len(others) > 0 || len(before.Owed) > 0 && len(except(diff.Broke, before.Owed)) == 0 ||
		slices.Contains([]string{world.TestsBroken, world.TestsTimeout, world.TestsNoRunner}, was.Status) && len(was.Passed) == 0 && was.Status != now.Status ||
		was.Status == "" && now.Status == world.TestsTimeout)
	suspects, err = s.explainRecoveries(&changes, was, now, own, artifacts)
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
func (s *step) sawBroken(changes world.TestChanges) {
	broke := changes.Broke
	if changes.Worse && changes.Status == world.TestsFailed && len(broke) == 0 {
		broke = []string{wholeSuite}
	}
	if len(broke) == 0 || s.tests.At == "" {
		return
	}
	seen := map[string]string{}
	for at, key := range s.tests.Broke {
		if key, _ = s.keep(except(s.kept(key), broke)); key != "" {
			seen[at] = key
		}
	}
	seen[string(s.tests.At)], _ = s.keep(union(s.kept(seen[string(s.tests.At)]), broke))
	s.tests.Broke = seen
}

// explainRecoveries asks, of each test that newly failed and now does not, what changed in between.
func (s *step) explainRecoveries(changes *world.TestChanges, was, now world.TestResult, own, artifacts []string) (suspects []string, err error) {
	changes.Flaky, changes.Bent = union(s.tests.Flaky, nil), []string{}
	if now.Status != world.TestsPassed && now.Status != world.TestsEmpty && len(now.Failed) == 0 {
		return nil, nil
	}
	for _, at := range slices.Sorted(maps.Keys(s.tests.Broke)) {
		recovered := except(s.kept(s.tests.Broke[at]), now.Failed)
		if len(recovered) == 0 {
			continue
		}
		changed, err := s.world.Changed(world.Snapshot(at))
		if err != nil {
			return nil, err
		}
		code := s.code(changed, artifacts)
		source := except(glob.Outside(code, s.program.Config.TestFiles), changes.Setup)
		switch tests := within(except(code, source), own); {
		case len(changed) == 0:
			changes.Flaky = union(changes.Flaky, recovered)
		case len(tests) > 0 && len(source) == 0:
			changes.Bent = union(changes.Bent, recovered)
		case len(tests) > 0:
			suspects = union(suspects, except(recovered, was.Passed))
		}
	}
	return suspects, nil
}

// code leaves out the artifacts, and the prose that is no test's fixture.
func (s *step) code(paths, artifacts []string) []string {
	return slices.DeleteFunc(glob.Outside(paths, artifacts), func(path string) bool {
		return prose.Is(path) && !glob.MatchAny(s.program.Config.TestFiles, path)
	})
}

func textsOf(read func(path string) ([]byte, error)) func(string) testdiff.Text {
	return func(path string) testdiff.Text {
		data, err := read(path)
		return testdiff.Text{Exists: !errors.Is(err, fs.ErrNotExist), Known: err == nil, Content: text.Decode(data)}
	}
}

// union is sorted, and never nil.
func union(a, b []string) []string {
	all := append(append([]string{}, a...), b...)
	slices.Sort(all)
	return slices.Compact(all)
}

func except(list, unwanted []string) []string {
	set := make(map[string]bool, len(unwanted))
	for _, item := range unwanted {
		set[item] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return set[item] })
}

func within(list, wanted []string) []string { return except(list, except(list, wanted)) }
