package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/text"
)

// past is a history of files that agrees with all that a run saw of the real
// ones. The journal tells when a file was the same as in a snapshot and when
// not, when it was there, and when it was written; stand-in texts do the rest.
type past struct {
	files   []*lineage
	ignored []string
}

// lineage is the history of one file, by entry of the journal.
type lineage struct {
	path string
	// versions has one pointer for all the entries that found one content.
	versions []*version
	// written marks the entries that follow a write, and dated has the time that
	// an entry found on the file or, if it was gone, on its folder.
	written map[int]bool
	dated   map[int]int64
	// own marks the entries at which an action wrote it, as it will when played.
	own map[int]bool
}

// version is what is known of one content.
type version struct {
	entries         []int
	exists, missing bool
	sum             string
	text            *string
	// unlike holds entries that found another content.
	unlike []int
}

func reconstruct(journal []recorded, now world.World) past {
	var p past
	taken := takenAt(journal)
	for _, path := range filesSeen(journal) {
		l := observe(path, journal, now)
		if !l.compare(journal, taken) {
			// It changed and was never listed as changed.
			l, p.ignored = observe(path, journal, now), append(p.ignored, path)
		}
		for at := 1; at < len(journal); at++ {
			if !l.written[at] && !l.own[at-1] {
				l.join(at-1, at)
			}
		}
		l.fill()
		p.files = append(p.files, l)
	}
	return p
}

// keeper stands for whatever was in a folder of which the run saw nothing else.
const keeper = "/.keep"

func filesSeen(journal []recorded) []string {
	files, folders := map[string]bool{}, map[string]bool{}
	for _, entry := range journal {
		read := entry.Read
		lists := slices.Concat(slices.Collect(maps.Values(read.Changed)), slices.Collect(maps.Values(read.Globs)))
		for _, path := range slices.Concat(append(lists, slices.Collect(maps.Keys(read.Modified)), slices.Collect(maps.Keys(read.Files)))...) {
			if _, inside := inProject(path); inside && path != "." {
				files[path] = true
			}
		}
		for _, path := range read.Folders {
			if _, inside := inProject(path); inside && path != "." {
				folders[path] = true
			}
		}
	}
	paths := slices.Sorted(maps.Keys(files))
	holdsFiles := func(folder string) bool {
		at, _ := slices.BinarySearch(paths, folder+"/")
		return at < len(paths) && strings.HasPrefix(paths[at], folder+"/")
	}
	seen := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return folders[path] || holdsFiles(path) })
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		if !holdsFiles(folder) {
			seen = append(seen, folder+keeper)
		}
	}
	return seen
}

// observe gathers what each entry knew of a file by itself.
func observe(path string, journal []recorded, now world.World) *lineage {
	l := &lineage{path: path, written: map[int]bool{}, dated: map[int]int64{}, own: map[int]bool{}}
	folder, isKeeper := strings.CutSuffix(path, keeper)
	var latest int64
	for at, entry := range journal {
		read := entry.Read
		v := &version{entries: []int{at}, sum: read.Sums[path]}
		l.versions, l.own[at] = append(l.versions, v), slices.Contains(read.Wrote, path)
		modified, looked := read.Modified[path]
		if isKeeper && !looked {
			_, v.missing = read.Modified[folder]
			v.exists = slices.Contains(read.Folders, folder)
		} else if looked {
			v.exists, v.missing = modified > 0, modified < 0
			l.dated[at] = max(modified, -modified)
		}
		for pattern, found := range read.Globs {
			if !looked && !l.own[at] && glob.Match(pattern, path) {
				v.exists = slices.Contains(found, path)
				v.missing = !v.exists
			}
		}
		if content := read.Files[path]; content != nil {
			v.text, v.sum = content, *content
		} else if v.sum != "" {
			if data, err := now.ReadFile(path); err == nil && text.Digest(data) == v.sum {
				v.text = new(text.Decode(data))
			}
		}
		if modified > 0 && modified != latest {
			l.placeWrite(modified, journal[:at+1])
			latest = modified
		}
	}
	return l
}

// placeWrite dates a write that the last of some entries found.
func (l *lineage) placeWrite(modified int64, journal []recorded) {
	// A file system's clock runs a little behind.
	const lag = 20 * time.Millisecond
	last := len(journal) - 1
	firstAfter := func(moment int64) int {
		return sort.Search(last, func(at int) bool { return journal[at].Time.UnixNano() >= moment })
	}
	at := firstAfter(modified)
	for near := at; near <= firstAfter(modified+int64(lag)); near++ {
		if l.own[near] && near < last {
			return
		}
		if event := journal[near].Event; event.Name == flow.AfterTool && slices.Contains(event.Writes, l.path) && journal[near].Read.Modified[l.path] == modified {
			at = near
			break
		}
	}
	l.written[at], l.dated[at] = true, modified
}

// compare takes in the comparisons with snapshots, and reports whether they
// can be true of a file that git sees.
func (l *lineage) compare(journal []recorded, taken map[world.Snapshot][]int) bool {
	for _, own := range l.own {
		if own {
			return true // It changed in the middle of a step.
		}
	}
	fits, listed := true, false
	for _, entries := range taken {
		for _, at := range entries[1:] {
			fits = l.join(entries[0], at) && fits
		}
	}
	for at, entry := range journal {
		for snapshot, paths := range entry.Read.Changed {
			switch since := taken[snapshot]; {
			case since == nil:
			case slices.Contains(paths, l.path):
				listed = true
				l.versions[at].unlike = append(l.versions[at].unlike, since[0])
				l.versions[since[0]].unlike = append(l.versions[since[0]].unlike, at)
			default:
				fits = l.join(since[0], at) && fits
			}
		}
	}
	return fits || listed
}

// join says that two entries found one content, unless something known rules that out.
func (l *lineage) join(first, second int) bool {
	a, b := l.versions[first], l.versions[second]
	if a == b {
		return true
	}
	if len(a.entries) < len(b.entries) {
		a, b = b, a
	}
	if a.exists && b.missing || a.missing && b.exists || a.sum != "" && b.sum != "" && a.sum != b.sum ||
		slices.ContainsFunc(b.unlike, func(at int) bool { return l.versions[at] == a }) {
		return false
	}
	a.exists, a.missing, a.sum, a.text = a.exists || b.exists, a.missing || b.missing, cmp.Or(a.sum, b.sum), cmp.Or(a.text, b.text)
	a.entries, a.unlike = append(a.entries, b.entries...), append(a.unlike, b.unlike...)
	for _, at := range b.entries {
		l.versions[at] = a
	}
	return true
}

// fill decides what the journal leaves open.
func (l *lineage) fill() {
	if first := l.versions[0]; !first.exists && !slices.ContainsFunc(first.unlike, func(at int) bool { return l.versions[at].missing }) {
		first.missing = true
	}
	var artifact *string
	count := 0
	for at, v := range l.versions {
		switch {
		case v.text != nil && v.sum == *v.text:
			artifact = v.text
		case v.text != nil || v.missing:
		case at > 0 && l.own[at-1], at > 0 && l.versions[at-1] == v:
			// The played action writes it.
		case artifact != nil:
			// The journal has an artifact's text only when that is new.
			v.text = artifact
		default:
			count++
			v.text = new(fmt.Sprintf("version %d\n", count))
		}
	}
}

// editsAt lists, in the order of their writing, the edits before an entry.
func (p past) editsAt(at int, files map[string]string) []edit {
	var edits []edit
	times := map[string]int64{}
	for _, l := range p.files {
		v := l.versions[at]
		current, exists := files[l.path]
		written := l.written[at]
		isNew := at == 0 || l.versions[at-1] != v
		switch times[l.path] = l.dated[at]; {
		case v.missing && exists && isNew:
			edits = append(edits, edit{path: l.path})
		case v.missing:
		case v.text != nil && (written || isNew && (!exists || current != *v.text)):
			edits = append(edits, edit{path: l.path, text: v.text})
		case written && exists:
			edits = append(edits, edit{path: l.path, text: &current})
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(times[a.path], times[b.path]) })
	return edits
}
