package ledger

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/internal/filetime"
)

// Period is what the record holds for one checkout since one snapshot.
type Period struct {
	// Began is when the snapshot was taken.
	Began int64
	Calls []*Call
	// steps has, by path, what is known of each file, oldest first.
	steps map[string][]step
	// listings has, oldest first, how each folder stood before edits in it.
	listings map[string][]listing
}

// step is a version of a file, with the edit that was made to it, if any.
type step struct {
	Version
	edit *Edit
	// lines are a Sighting's.
	lines []lineChange
}

// Since cuts a Period from a record. Snapshots of equal content have one name,
// and whatever happened between two of them has left no trace, so the last counts.
func Since(entries []Entry, snapshot, checkout string) Period {
	p := Period{steps: map[string][]step{}, listings: map[string][]listing{}}
	for at, entry := range slices.Backward(entries) {
		if entry.Mark == snapshot {
			p.Began, entries = entry.Time, entries[at+1:]
			break
		}
	}
	for _, entry := range entries {
		if seen := entry.Sighting; seen != nil {
			p.steps[seen.Path] = append(p.steps[seen.Path], step{Version: seen.Version, lines: seen.lines})
		}
		if call := entry.Call; call != nil && call.Checkout == checkout {
			p.Calls = append(p.Calls, call)
			for i := range call.Edits {
				edit := &call.Edits[i]
				p.steps[edit.Path] = append(p.steps[edit.Path], step{Version: edit.Before, edit: edit})
				if folder := path.Dir(edit.Path); edit.folder != (listing{}) {
					p.listings[folder] = append(p.listings[folder], edit.folder)
				}
			}
		}
	}
	return p
}

// CallAt finds the call that may have changed, at some time, a file that it did not name.
func (p Period) CallAt(changed int64) *Call {
	slack := int64(0)
	if moment := time.Unix(0, changed); moment.Nanosecond() == 0 {
		slack = int64(filetime.Tick(moment))
	}
	for _, call := range slices.Backward(p.Calls) {
		if (call.Script || call.Git) && call.From-slack <= changed && changed <= call.To {
			return call
		}
	}
	return nil
}

// Knows reports whether the record has seen a file change. An edit may seem to
// change nothing because its call committed it and then left the branch.
func (p Period) Knows(name string) bool {
	return slices.ContainsFunc(p.steps[name], func(s step) bool { return s.edit == nil || s.edit.After != s.edit.Before.ID })
}

// LastSeen is the ID of the latest version of a file that the record has.
func (p Period) LastSeen(name string) string {
	steps := p.steps[name]
	if len(steps) == 0 {
		return UnknownID
	}
	if last := steps[len(steps)-1]; last.edit != nil {
		return last.edit.After
	}
	return steps[len(steps)-1].ID
}

// InNamedFolder reports whether a file came or went with a folder that a call named.
func (p Period) InNamedFolder(name string, now Version) bool {
	return slices.ContainsFunc(p.Calls, func(call *Call) bool {
		return (now.ID == "" || now.Changed <= call.To) &&
			slices.ContainsFunc(call.Folders, func(folder string) bool { return strings.HasPrefix(name, folder+"/") })
	})
}

// Origin tells what made a file as it is, apart from edits by name.
type Origin struct {
	// Script is the last call that changed it without naming it, if any.
	Script *Call
	// Others is set when someone else changed it, and OthersLast when that came after Script.
	Others, OthersLast bool
	// Compared is set when lines has all that scripts did to it.
	Compared bool
	lines    []lineChange
	// TakenBack is set when edits did no more than undo what a script had done.
	TakenBack, edited bool
}

// Remains reports whether a file still has any of the lines of a Compared Origin.
func (o Origin) Remains(now File) bool { return anyRemains(o.lines, now) }

// OriginOf follows a file through its versions. A content that comes back, as
// after `git stash pop`, is whose it was before. Blame gives the call that made
// a version, or nil.
func (p Period) OriginOf(name string, now Version, blame func(Version) *Call) Origin {
	var origin Origin
	known := map[string]Origin{}
	if steps := p.steps[name]; len(steps) > 0 && steps[0].edit != nil && steps[0].ID == "" {
		// A file that is yet to be made has only its folder's time, which says nothing of it.
		known[""] = origin
	}
	for _, step := range append(slices.Clip(p.steps[name]), step{Version: now}) {
		if earlier, isBack := known[step.ID]; isBack {
			origin = earlier
		} else if call := blame(step.Version); call != nil {
			origin.Script, origin.OthersLast, origin.Compared = call, false, false
		} else if step.Changed >= p.Began {
			origin.Others, origin.OthersLast = true, true
		}
		if len(step.lines) > 0 {
			origin.Compared, origin.lines = true, slices.Concat(origin.lines, step.lines)
		}
		if known[step.ID] = origin; step.edit == nil {
			continue
		}
		if earlier, isBack := known[step.edit.After]; isBack {
			earlier.TakenBack = earlier.TakenBack || !earlier.edited && earlier.Script != origin.Script
			origin = earlier
		} else {
			origin.edited, origin.TakenBack = true, false
		}
		known[step.edit.After] = origin
	}
	return origin
}
