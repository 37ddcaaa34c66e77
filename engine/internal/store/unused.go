package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/internal/text"
)

// JSON is the record as the journal has it.
func (r Record) JSON() string {
	r.Version = Version
	return string(appendJSON(nil, reflect.ValueOf(r)))
}

// MakePrivate closes the state folder to other users, since journals hold prompts.
// It may fail where the file system has no modes.
func (s Store) MakePrivate() { _ = os.Chmod(s.dir, 0o700) }

// WorkingFiles lists what the run's folder holds beside its journal and the named files.
func (r Run) WorkingFiles(except ...string) []string {
	var paths []string
	for _, name := range names(r.Dir) {
		path := filepath.Join(r.Dir, name)
		if !slices.Contains([]string{r.journal(), r.packed(), r.cacheFile(), r.lockFile()}, path) && !slices.Contains(except, name) {
			paths = append(paths, path)
		}
	}
	return paths
}

// SharePin copies a pin from the run's folder, where the first release kept it, to the project's.
func (r Run) SharePin(name string) error {
	own, err := os.ReadFile(r.ownPin(name))
	if errors.Is(err, fs.ErrNotExist) || err == nil && text.Digest(own) != name {
		return nil // A damaged one is made again from the flow's files.
	}
	if err == nil {
		_, err = r.SavePin(own)
	}
	return err
}

// Retire takes a watch from its session, which gets a new one if it comes back.
// The journal stays among those that Watches lists.
func (r Run) Retire() (Run, error) {
	retired := r.store.watch(fmt.Sprintf("%s-%d", r.ID, time.Now().UnixNano()))
	return retired, os.Rename(r.Dir, retired.Dir)
}

// IsRetired reports whether Retire has given the watch.
func (r Run) IsRetired() bool { return r.IsWatch && strings.Contains(r.ID, "-") }

// UnusedPins lists the pins that are not in use. It leaves out one that was saved
// just now, whose run may be about to record its first step.
func (s Store) UnusedPins(inUse map[string]bool) []string {
	return slices.DeleteFunc(s.olderThan(time.Now().Add(-time.Minute), "pins"), func(path string) bool { return inUse[filepath.Base(path)] })
}

// UnusedNotes lists what sessions have left, and not touched since a time, and
// what the indexes say of runs that are gone.
func (s Store) UnusedNotes(since time.Time) []string {
	paths := s.olderThan(since, announced, "rehearsed", "untold", "consents", "rules-news", "waited")
	for _, path := range s.olderThan(since, "sessions") {
		if id, err := readPointer(path); err == nil && s.Run(id).IsPacked() {
			paths = append(paths, path)
		}
	}
	for _, path := range s.olderThan(since, string(OpenRuns), string(Unowned), string(starting)) {
		if s.Run(filepath.Base(path)).IsPacked() {
			paths = append(paths, path)
		}
	}
	// A host keeps a folder for each session, whose files it touches as the session goes on.
	for _, host := range names(filepath.Join(s.dir, "hosts", "v1")) {
		for _, path := range s.olderThan(since, filepath.Join("hosts", "v1", host)) {
			if notes := names(path); len(notes) > 0 && len(OlderThan(since, path)) == len(notes) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func (s Store) olderThan(moment time.Time, folders ...string) (paths []string) {
	for _, folder := range folders {
		paths = append(paths, OlderThan(moment, filepath.Join(s.dir, folder))...)
	}
	return paths
}

// OlderThan lists what in a folder was last changed before a moment.
func OlderThan(moment time.Time, dir string) (paths []string) {
	for _, name := range names(dir) {
		path := filepath.Join(dir, name)
		if info, err := os.Lstat(path); err == nil && info.ModTime().Before(moment) {
			paths = append(paths, path)
		}
	}
	return paths
}

// Tidied has the time at which the folder was last cleared of what it can do without.
func (s Store) Tidied() Memo { return s.memo("tidied", "") }

// Exists reports whether the project has a state folder.
func (s Store) Exists() bool {
	_, err := os.Stat(s.dir)
	return err == nil
}

// Holds reports whether a path lies in the state folder, and not behind a link that leads out of it.
func (s Store) Holds(path string) bool {
	dir, dirErr := filepath.EvalSymlinks(s.dir)
	parent, parentErr := filepath.EvalSymlinks(filepath.Dir(path))
	inside, err := filepath.Rel(dir, parent)
	return errors.Join(dirErr, parentErr, err) == nil && filepath.IsLocal(inside)
}
