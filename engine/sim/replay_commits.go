package sim

import (
	"maps"
	"slices"

	"github.com/flowgate/flowgate/engine/world"
)

// takenAt gives, for each snapshot, the entries that took it. Snapshots of one
// content have one name.
func takenAt(journal []recorded) map[world.Snapshot][]int {
	taken := map[world.Snapshot][]int{}
	for at, entry := range journal {
		for _, snapshot := range entry.Read.Snapshots {
			taken[snapshot] = append(taken[snapshot], at)
		}
	}
	return taken
}

// sighting is a commit, made after one entry and before another.
type sighting struct {
	commit
	after, before int
	gone          bool
}

// placeCommits gives each commit that the run saw to the latest entry before
// which it can have been made.
func placeCommits(journal []recorded) map[int][]commit {
	taken := takenAt(journal)
	var seen []*sighting
	for at, entry := range journal {
		// The oldest snapshot has the longest list, which gives the order.
		snapshots := slices.DeleteFunc(slices.Collect(maps.Keys(entry.Read.Commits)), func(s world.Snapshot) bool { return taken[s] == nil })
		slices.SortFunc(snapshots, func(a, b world.Snapshot) int { return taken[a][0] - taken[b][0] })
		for _, snapshot := range snapshots {
			seen = sight(seen, entry.Read.Commits[snapshot], taken[snapshot][0], at)
		}
	}
	placed := map[int][]commit{}
	for _, s := range seen {
		placed[s.before] = append(placed[s.before], s.commit)
	}
	return placed
}

// sight takes in the commits that one entry found to be made since another.
func sight(seen []*sighting, commits []world.Commit, since, at int) []*sighting {
	replaced := 0
	for _, s := range seen {
		switch {
		case slices.ContainsFunc(commits, func(c world.Commit) bool { return c.SHA == s.sha }):
			s.after = max(s.after, since)
		case s.after < since:
			s.before = min(s.before, since)
		case !s.gone:
			s.gone, replaced = true, replaced+1
		}
	}
	// A commit that only an older snapshot reveals comes before those that follow it here.
	next, before := len(seen), at
	var oldest *sighting
	for _, c := range slices.Backward(commits) {
		if known := slices.IndexFunc(seen, func(s *sighting) bool { return s.sha == c.SHA }); known >= 0 {
			next, before = known, seen[known].after
			continue
		}
		oldest = &sighting{commit: commit{subject: c.Subject, sha: c.SHA, pushed: c.Pushed, files: append([]string{}, c.Files...)}, after: since, before: max(before, since+1)}
		seen = slices.Insert(seen, next, oldest)
	}
	if oldest != nil {
		oldest.replaces = replaced
	}
	return seen
}
