package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/world"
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

// SweepShared removes the project's test results and texts that no run has
// needed for a month. Each is made again when it is.
func SweepShared(home string) {
	const unused = 30 * 24 * time.Hour
	for _, folder := range []string{"jobs", textsDir, ignoredDir} {
		dir := filepath.Join(home, world.StateDir, folder)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unused {
				_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
			}
		}
	}
}
