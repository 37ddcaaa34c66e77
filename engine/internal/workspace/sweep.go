package workspace

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/internal/statedir"
	"github.com/flowgate/flowgate/internal/text"
)

// SweepBeside removes the temporary files that a killed WriteFile may have left
// next to a file. They would otherwise count as work.
func (w *Workspace) SweepBeside(name string) {
	dir := filepath.Dir(realPath(w.abs(name)))
	if _, inside := within(w.root(), dir); !inside {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".flowgate-") && strings.HasSuffix(entry.Name(), ".tmp") {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// Unused lists the shared test results and records of files that have not been
// used since a time. Each is made again when it is needed. What tells of the work
// since workBegan is left out, since that cannot be had again.
func Unused(home string, since, workBegan time.Time) []string {
	var paths []string
	collect := func(since time.Time, folders ...string) {
		for _, folder := range folders {
			dir := filepath.Join(statedir.Of(home), folder)
			entries, _ := os.ReadDir(dir)
			for _, entry := range entries {
				path := filepath.Join(dir, entry.Name())
				if info, err := entry.Info(); err == nil && info.ModTime().Before(since) && (folder != "jobs" || !job(path).running()) {
					paths = append(paths, path)
				}
			}
		}
	}
	collect(since, "jobs", failuresDir, "stamps")
	if workBegan.Before(since) {
		since = workBegan
	}
	collect(since, "baselines", "debts", textsDir, ignoredDir, writtenDir)
	// Without its mark, a file that the agent wrote over a leftover would be a leftover again.
	needed := map[string]bool{}
	for path := range readLeftovers(statedir.Of(home)) {
		needed[filepath.Join(statedir.Of(home), writtenDir, text.Digest(path))] = true
	}
	return slices.DeleteFunc(paths, func(path string) bool { return needed[path] })
}

// DropSpent follows a step of an open run that may have stored a snapshot or a list,
// and removes the earlier ones that a text no longer names. A few lists stay for the log to show.
func (w *Workspace) DropSpent(namedIn func() string) {
	const fewestSnapshots, fewestLists = 3, 50
	if len(w.states) > 0 {
		dropUnnamed(w.snapshotFile(""), fewestSnapshots, namedIn)
	}
	if len(w.kept) > 0 {
		dropUnnamed(w.keptFile(""), fewestLists, func() string { return withLists(w.keptFile(""), namedIn()) })
	}
}

func dropUnnamed(dir string, fewest int, namedIn func() string) {
	entries, _ := os.ReadDir(dir)
	if len(entries) < fewest {
		return
	}
	names := namedIn()
	for _, entry := range entries {
		if !strings.Contains(names, entry.Name()) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// withLists adds to a text the lists that it names, which may hold the keys of others.
func withLists(dir, names string) string {
	entries, _ := os.ReadDir(dir)
	for {
		at := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.Contains(names, entry.Name()) })
		if at < 0 {
			return names
		}
		list, _ := os.ReadFile(filepath.Join(dir, entries[at].Name()))
		names, entries = names+string(list), slices.Delete(entries, at, at+1)
	}
}

// SpentLists gives the files of the lists that an ended run can do without. It
// keeps those that its last record names, and a few small ones for the log to show.
func SpentLists(runDir, record string) []string {
	room := int64(4 << 10)
	dir := filepath.Join(runDir, KeptDir)
	entries, _ := os.ReadDir(dir)
	var lists []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !strings.Contains(record, strings.TrimSuffix(entry.Name(), packedSuffix)) {
			lists = append(lists, info)
		}
	}
	slices.SortStableFunc(lists, func(a, b fs.FileInfo) int { return cmp.Compare(a.Size(), b.Size()) })
	var spent []string
	for _, list := range lists {
		if room -= list.Size(); room < 0 {
			spent = append(spent, filepath.Join(dir, list.Name()))
		}
	}
	return spent
}
