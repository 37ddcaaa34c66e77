package hosts

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
)

// notes are what one call of a host's hook leaves for later ones, where the
// payloads leave something out. Each is a small file of its own, so that hooks
// that overlap need no lock:
//
//	called                 its time is that of the host's last call
//	left                   the last few processes that left a session
//	SESSION/shell          the host's process, as of its last prompt or shell call
//	SESSION/blocked        the start of a stop's refusal, until the next prompt
//	SESSION/agents/AGENT   the type of a subagent that is at work
//	SESSION/tasks          the background tasks of the last stop
//	SESSION/older-tasks    those that ran before the person's last prompt
//	SESSION/planning       there while the session is known to be in plan mode
//	offered/PROCESS        a plan that the person has been shown, and has not answered
//	scheduled/JOB          a prompt that the agent has scheduled
//	children/CONVERSATION  the session and the type of a subagent that names neither
//
// They are hints. One that cannot be written or read is done without.
type notes struct {
	// dir is empty outside a project, where nothing is noted.
	dir string
	// readOnly is for a dry run.
	readOnly bool
}

func (n notes) writable() bool { return n.dir != "" && !n.readOnly }

// openNotes finds a host's notes in the first project around these folders.
// Its worktrees share them, as they share its runs.
func openNotes(host *Host, folders ...string) notes {
	for _, folder := range folders {
		absolute, err := filepath.Abs(folder)
		if folder == "" || err != nil {
			continue
		}
		project := absolute
		// As a rule the host is in the main checkout's root, which spares the search.
		if !isFolder(filepath.Join(project, ".git")) || !isFolder(filepath.Join(project, ".flowgate")) {
			project = runner.MainProject(absolute)
		}
		if project != "" {
			return notes{dir: filepath.Join(runner.StateDir(project), "hosts", "v1", host.Name)}
		}
	}
	return notes{}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// path spells the session in hex, as a payload's ids are not safe file names.
func (n notes) path(session string, names ...string) string {
	return filepath.Join(append([]string{n.dir, hex.EncodeToString([]byte(session))}, names...)...)
}

// shared is the path of a note that belongs to no one session.
func (n notes) shared(kind, id string) string {
	return filepath.Join(n.dir, kind, hex.EncodeToString([]byte(id)))
}

func (n notes) allShared(kind string) []string {
	var paths []string
	for _, entry := range n.list(filepath.Join(n.dir, kind)) {
		paths = append(paths, filepath.Join(n.dir, kind, entry.Name()))
	}
	return paths
}

// sweepShared removes the shared notes that nothing has touched for longer than a scheduled prompt can live.
func (n notes) sweepShared() {
	const kept = 31 * 24 * time.Hour
	for _, path := range slices.Concat(n.allShared(offeredNotes), n.allShared(scheduledNotes), n.allShared(childNotes)) {
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > kept {
			n.forget(path)
		}
	}
}

// read gives a note, and whether there is one.
func (n notes) read(path string) (string, bool) {
	if n.dir == "" {
		return "", false
	}
	content, err := os.ReadFile(path)
	return string(content), err == nil
}

func (n notes) write(path, content string) {
	if !n.writable() {
		return
	}
	now := time.Now()
	if old, err := os.ReadFile(path); err == nil && string(old) == content && os.Chtimes(path, now, now) == nil {
		return
	}
	if os.MkdirAll(filepath.Dir(path), 0o755) == nil {
		// A host can call before any run has made state/ ignore itself.
		_ = os.WriteFile(filepath.Join(n.dir, ".gitignore"), []byte("*\n"), 0o644)
		_ = os.WriteFile(path, []byte(content), 0o600)
	}
}

func (n notes) forget(path string) {
	if n.writable() {
		_ = os.RemoveAll(path)
	}
}

// take removes a note, and reports whether it was this call that did.
func (n notes) take(path string) bool { return n.readOnly || os.Remove(path) == nil }

// list returns what is in a folder of notes.
func (n notes) list(folder string) []os.DirEntry {
	if n.dir == "" {
		return nil
	}
	entries, _ := os.ReadDir(folder)
	return entries
}

func (n notes) called() {
	path, now := filepath.Join(n.dir, "called"), time.Now()
	if n.writable() && os.Chtimes(path, now, now) != nil {
		n.write(path, "")
	}
}

// LastCall is when the host last called a hook in a project, or the zero time.
func (h *Host) LastCall(root string) time.Time {
	if n := openNotes(h, root); n.dir != "" {
		if info, err := os.Stat(filepath.Join(n.dir, "called")); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// remember keeps the notes that every host's events call for.
func (c *Call) remember() {
	switch {
	case c.Event.Name == flow.SessionEnd:
		c.notes.forget(c.notes.path(c.Session))
		c.notes.sweepShared()
	case c.host.shellVariable != "":
		c.noteShell()
	}
}

func (n notes) leavers() []string {
	if n.dir == "" {
		return nil
	}
	left, _ := os.ReadFile(filepath.Join(n.dir, "left"))
	return strings.Fields(string(left))
}

func (n notes) leftSession(process string) {
	const kept = 8
	left := append(n.leavers(), lifetime(process))
	n.write(filepath.Join(n.dir, "left"), strings.Join(left[max(len(left)-kept, 0):], "\n"))
}

func (n notes) hasLeftSession(process string) bool {
	return slices.Contains(n.leavers(), lifetime(process))
}
