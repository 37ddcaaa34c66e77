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
	return paths
}

// DropSnapshots removes the run's snapshots, but for those that a text names.
func (w *Workspace) DropSnapshots(namedIn func() string) {
	const fewest = 3
	entries, _ := os.ReadDir(w.snapshotFile(""))
	if !w.stores() || len(entries) < fewest {
		return
	}
	names := namedIn()
	for _, entry := range entries {
		if !strings.Contains(names, entry.Name()) {
			_ = os.Remove(w.snapshotFile(entry.Name()))
		}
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
		if info, err := entry.Info(); err == nil && !strings.Contains(record, entry.Name()) {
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
