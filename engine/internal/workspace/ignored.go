package workspace

import (
	"os"
	"path/filepath"
	"time"

	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// No scan sees an ignored file, and yet a command may read one, such as .env.
// So a call that writes one by name outdates the results from before it.

// ignoredDir, in the state folder, has a file for each such path. It holds the
// path, and its modification time is that of the last write.
const ignoredDir = "ignored"

// noteIgnoredWrites starts no process, and so may note a path that is not ignored after all.
func (w *Workspace) noteIgnoredWrites(paths []string) {
	now := time.Now()
	for _, path := range paths {
		written, name := w.options.Findings.written, filepath.Join(w.options.Home, path)
		if written[name] {
			continue
		}
		written[name] = true
		mark := filepath.Join(w.stateDir(), ignoredDir, text.Digest(path))
		if world.IsPrivate(path) || os.Chtimes(mark, now, now) == nil || !tree.MayBeIgnored(w.root(), []string{path}) {
			continue
		}
		// A state folder that cannot be written fails the step, which says so.
		_ = store(mark, []byte(path))
		_ = os.Chtimes(mark, now, now)
	}
}

func (w *Workspace) ignoredWritesSince(moment time.Time) ([]string, error) {
	dir := filepath.Join(w.stateDir(), ignoredDir)
	marks, _ := os.ReadDir(dir)
	var paths []string
	for _, mark := range marks {
		// A time that is yet to come would outdate every result until then.
		if info, err := mark.Info(); err != nil || !info.ModTime().After(moment) || info.ModTime().After(time.Now()) {
			continue
		}
		if path, _ := os.ReadFile(filepath.Join(dir, mark.Name())); text.Digest(string(path)) == mark.Name() {
			paths = append(paths, string(path))
		}
	}
	scan, err := w.look()
	if err != nil {
		return nil, err
	}
	return scan.Ignored(paths)
}
