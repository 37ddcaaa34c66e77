package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/flowgate/flowgate/internal/text"
)

// In the state folder, leftoversFile lists the files that first appeared while
// a command ran, and writtenDir has an empty file for each path that the agent
// wrote, whose modification time says when. Both outlast a run.
const (
	leftoversFile   = "leftovers"
	leftoversHeader = "flowgate leftovers 1\n"
	writtenDir      = "written"
)

// leftovers tells the files that commands leave behind from the work.
type leftovers struct {
	root, stateDir string
	// seen has, for each, the start of the command that made it.
	seen    map[string]time.Time
	written map[string]bool
	present map[string]bool
}

func (w *Workspace) left() *leftovers {
	if w.leftovers == nil {
		w.leftovers = &leftovers{root: w.root(), stateDir: w.stateDir(), seen: readLeftovers(w.stateDir()), present: map[string]bool{}}
		for _, held := range w.held {
			w.leftovers.add(held.result)
		}
	}
	return w.leftovers
}

// add takes in what one job left, which a project with no state folder has on
// no other record.
func (l *leftovers) add(result *result) {
	for _, path := range result.Appeared {
		if result.Started.After(l.seen[path]) {
			l.seen[path] = result.Started
		}
	}
}

// has reports whether a file is a leftover. One that git tracks is so only if
// it is a cache, which `git add -A` sweeps up and every test run then rewrites.
func (l *leftovers) has(path string, tracked bool) bool {
	since, seen := l.seen[path]
	return (l.isCache(path) || !tracked && (seen || isGenerated(path))) && !l.writtenSince(path, since)
}

// isCache knows the caches and build folders of common tools.
func (l *leftovers) isCache(path string) bool {
	for rest := path; ; {
		name, after, isDir := strings.Cut(rest, "/")
		if !isDir {
			return name == ".coverage" || name == ".DS_Store" || name == ".phpunit.result.cache" || strings.HasSuffix(name, ".pyc")
		}
		parent := path[:len(path)-len(rest)]
		switch name {
		case "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".gradle", ".phpunit.cache":
			return true
		case "_build":
			if l.exists(parent + "mix.exs") {
				return true
			}
		case "build": // Some Gradle projects also keep scripts there.
			if made, _, _ := strings.Cut(after, "/"); slices.Contains([]string{"classes", "reports", "resources", "test-results", "tmp"}, made) &&
				(l.exists(parent+"build.gradle") || l.exists(parent+"build.gradle.kts")) {
				return true
			}
		case "target": // Elsewhere it is as good a name for source as any.
			if l.exists(parent+"Cargo.toml") || l.exists(parent+"pom.xml") {
				return true
			}
		}
		rest = after
	}
}

// isGenerated knows what tools make, and some projects commit on purpose.
func isGenerated(path string) bool {
	for name := range strings.SplitSeq(path, "/") {
		switch name {
		case "Cargo.lock", ".venv", "node_modules", "__snapshots__":
			return true
		}
	}
	return false
}

func (l *leftovers) exists(path string) bool {
	present, known := l.present[path]
	if !known {
		_, err := os.Lstat(filepath.Join(l.root, path))
		present = err == nil
		l.present[path] = present
	}
	return present
}

func (l *leftovers) writtenSince(path string, since time.Time) bool {
	written, ever := l.writtenAt(path)
	return ever && !written.Before(since)
}

// writtenAt tells when an agent or an action last wrote a file by name.
func (l *leftovers) writtenAt(path string) (when time.Time, ever bool) {
	if l.written == nil {
		l.written = map[string]bool{}
		marks, _ := os.ReadDir(filepath.Join(l.stateDir, writtenDir))
		for _, mark := range marks {
			l.written[mark.Name()] = true
		}
	}
	if !l.written[text.Digest(path)] {
		return when, false
	}
	info, err := os.Stat(filepath.Join(l.stateDir, writtenDir, text.Digest(path)))
	if err != nil {
		return when, false
	}
	return info.ModTime(), true
}

// AgentWrote notes completed writes. These files are work from now on, even if
// they appeared while a command ran.
func (w *Workspace) AgentWrote(paths []string) {
	if !w.stores() {
		return
	}
	now := time.Now()
	for _, path := range paths {
		// To delete a leftover is not to adopt it.
		if info, err := os.Lstat(w.abs(path)); err != nil || info.IsDir() {
			continue
		}
		// A state folder that cannot be written fails the step, which says so.
		mark := filepath.Join(w.stateDir(), writtenDir, text.Digest(path))
		if errors.Is(os.Chtimes(mark, now, now), fs.ErrNotExist) {
			_ = os.MkdirAll(filepath.Dir(mark), 0o777)
			_ = os.WriteFile(mark, nil, 0o666)
			_ = os.Chtimes(mark, now, now)
		}
	}
	w.doubtTree()
}

// readLeftovers passes over what it cannot read: such files then count as work.
func readLeftovers(stateDir string) map[string]time.Time {
	seen := map[string]time.Time{}
	data, _ := os.ReadFile(filepath.Join(stateDir, leftoversFile))
	if list, ok := strings.CutPrefix(string(data), leftoversHeader); ok {
		for record := range strings.SplitSeq(list, "\x00") {
			stamp, path, _ := strings.Cut(record, " ")
			if nanoseconds, err := strconv.ParseInt(stamp, 10, 64); err == nil {
				seen[path] = time.Unix(0, nanoseconds)
			}
		}
	}
	return seen
}

// rememberLeftovers adds a job's leftovers to the project's, if it keeps state.
func rememberLeftovers(stateDir string, result *result) error {
	if _, err := os.Stat(stateDir); len(result.Appeared) == 0 || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	lock := flock.New(filepath.Join(stateDir, leftoversFile+".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	all := leftovers{seen: readLeftovers(stateDir)}
	all.add(result)
	data := []byte(leftoversHeader)
	for path, since := range all.seen {
		data = append(strconv.AppendInt(data, since.UnixNano(), 10), " "+path+"\x00"...)
	}
	return store(filepath.Join(stateDir, leftoversFile), data)
}
