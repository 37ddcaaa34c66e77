package testdiff

import "github.com/flowgate/flowgate/engine/world"

// Failures gives the ids that newly fail, that pass after failing, and that still
// fail, as now spells them. A failure that is listed under a new id takes the
// place of one whose id went, if only its parameters, file, class or block differ.
func Failures(was, now world.TestResult) (broke, mended, still []string) {
	if was.Status == "" {
		was = world.TestResult{}
	}
	failed := setOf(was.Failed)
	listedBefore, listedNow := setOf(was.Passed, was.Failed, was.Skipped), setOf(now.Passed, now.Failed, now.Skipped)
	gone := keep(was.Passed, func(id string) bool { return !listedNow[id] })
	goneFailing := keep(was.Failed, func(id string) bool { return !listedNow[id] })
	isNew := func(id string) bool { return !listedBefore[id] }
	// Failures come first on both sides, so that they find each other.
	gone, came := append(goneFailing, gone...), append(keep(now.Failed, isNew), keep(now.Passed, isNew)...)
	for _, key := range []func(id) string{
		func(i id) string { return i.test() },
		func(i id) string { return i.name + i.parameters },
		func(i id) string { return i.name },
	} {
		gone, came = pair(gone, came, func(text string) string { return key(parseID(text)) }, func(earlier, later string) {
			failed[later] = failed[earlier]
		})
	}
	failedBefore := func(id string) bool { return failed[id] }
	broke = keep(now.Failed, func(id string) bool { return !failed[id] })
	return sorted(broke), sorted(keep(now.Passed, failedBefore)), sorted(keep(now.Failed, failedBefore))
}

// pair calls found for items of the two lists that have one key, first with
// first, and returns those that are left.
func pair[T any, K comparable](before, after []T, key func(T) K, found func(earlier, later T)) (gone, came []T) {
	waiting := map[K][]int{}
	for at, item := range after {
		k := key(item)
		waiting[k] = append(waiting[k], at)
	}
	taken := make([]bool, len(after))
	for _, item := range before {
		k := key(item)
		if len(waiting[k]) == 0 {
			gone = append(gone, item)
			continue
		}
		found(item, after[waiting[k][0]])
		taken[waiting[k][0]], waiting[k] = true, waiting[k][1:]
	}
	for at, item := range after {
		if !taken[at] {
			came = append(came, item)
		}
	}
	return gone, came
}

func keep[T any](list []T, wanted func(T) bool) []T {
	var kept []T
	for _, item := range list {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
