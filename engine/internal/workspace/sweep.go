package workspace

import (
	"os"
	"path/filepath"
	"strings"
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
