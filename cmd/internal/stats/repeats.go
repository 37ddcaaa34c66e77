package stats

import (
	"slices"
	"time"
)

// stepsOnce gathers the steps of all journals. An event goes to a session's
// standing rules and then to its run, if it has one, and both record it. The
// run's record is kept, since the run has the last word.
func stepsOnce(digests []*digest) []step {
	type mark struct {
		session, override string
		gate              Gate
	}
	var steps, ofRules []step
	inRuns := map[mark][]time.Time{}
	for _, d := range digests {
		if d.ofRules {
			ofRules = append(ofRules, d.steps...)
			continue
		}
		steps = append(steps, d.steps...)
		for _, s := range d.steps {
			for _, firing := range s.firings {
				key := mark{session: s.session, gate: firing.Gate}
				inRuns[key] = append(inRuns[key], s.time)
			}
			key := mark{session: s.session, override: s.override}
			inRuns[key] = append(inRuns[key], s.time)
		}
	}
	for _, times := range inRuns {
		slices.SortFunc(times, time.Time.Compare)
	}
	// takeRepeat uses up the first record of a run's that follows soon enough. The run may wait for tests first.
	takeRepeat := func(key mark, at time.Time) bool {
		const longestCall = 15 * time.Minute
		times := inRuns[key]
		next, _ := slices.BinarySearchFunc(times, at, time.Time.Compare)
		if next == len(times) || times[next].Sub(at) > longestCall {
			return false
		}
		inRuns[key] = slices.Delete(times, next, next+1)
		return true
	}
	// Going backwards gives each of a run's records to the step just before it.
	slices.SortFunc(ofRules, func(a, b step) int { return b.time.Compare(a.time) })
	for _, s := range ofRules {
		s.firings = slices.DeleteFunc(slices.Clone(s.firings), func(firing Firing) bool {
			return takeRepeat(mark{session: s.session, gate: firing.Gate}, s.time)
		})
		if s.override != "" && takeRepeat(mark{session: s.session, override: s.override}, s.time) {
			s.override, s.overridden = "", nil
		}
		steps = append(steps, s)
	}
	return steps
}
