package store

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/internal/statedir"
	"github.com/flowgate/flowgate/internal/text"
)

// Version is that of every format in this package.
const Version = 1

// NewerError is stored data that only a later release can read.
type NewerError struct {
	File    string
	Version int
}

func (e NewerError) Error() string {
	return fmt.Sprintf("%s has format version %d, and this flowgate reads up to %d; it was left untouched. Upgrade flowgate", e.File, e.Version, Version)
}

// ErrDamagedIndex is a file that the journals can replace.
var ErrDamagedIndex = errors.New("this index is damaged and could not be rebuilt; delete it")

// Store is one project's state folder.
type Store struct{ dir string }

// Open names the store of a project. It writes nothing.
func Open(project string) Store {
	return Store{dir: statedir.Of(project)}
}

// Run names one run of the store.
func (s Store) Run(id string) Run {
	return Run{store: s, ID: id, Dir: filepath.Join(s.dir, "runs", id)}
}

// NewRun picks the name of a new run, which is that of an earlier try at the
// same flow if a command of it is still to be picked up.
func (s Store) NewRun(flow string) Run {
	const digits = 6
	for _, id := range s.List(starting) {
		if strings.HasPrefix(id, flow+"-") && len(id) == len(flow+"-")+digits &&
			os.Remove(filepath.Join(s.dir, string(starting), id)) == nil {
			return s.Run(id)
		}
	}
	for {
		run := s.Run(fmt.Sprintf("%s-%0*x", flow, digits, rand.N(1<<(4*digits))))
		if _, err := os.Stat(run.Dir); err != nil {
			return run
		}
	}
}

// IDs lists every run that has a folder.
func (s Store) IDs() []string { return names(filepath.Join(s.dir, "runs")) }

// Index is a set of runs that a hook can consult without reading them all.
type Index string

// The indexes of a store.
const (
	// OpenRuns are active or paused.
	OpenRuns Index = "open"
	// Unowned runs wait for a session.
	Unowned Index = "unowned"
	// Unmoved runs are default runs that have not moved.
	Unmoved Index = "unmoved"
	// starting runs have a folder and no step: their first waits for a command.
	starting Index = "starting"
)

// List returns the runs in an index.
func (s Store) List(index Index) []string { return names(filepath.Join(s.dir, string(index))) }

// Listed returns when a run was put in an index, if it is there.
func (s Store) Listed(index Index, id string) (time.Time, bool) {
	info, err := os.Stat(filepath.Join(s.dir, string(index), id))
	if err != nil {
		return time.Time{}, false
	}
	return info.ModTime(), true
}

// SessionRun returns the run that a session last had, or "".
func (s Store) SessionRun(session string) (string, error) {
	return readPointer(s.sessionFile(session))
}

// Latest returns the run that ended last, or "".
func (s Store) Latest() (string, error) { return readPointer(s.latestFile()) }

// Reindex rebuilds from the journals whatever the indexes have lost, for the
// given session above all. It reads every run, so it is for after a fault.
func (s Store) Reindex(session string) error {
	if _, err := s.SessionRun(session); errors.Is(err, ErrDamagedIndex) {
		_ = os.Remove(s.sessionFile(session))
	}
	var errs []error
	var latest Record
	for _, id := range s.IDs() {
		record, err := s.Run(id).Load()
		if record.IsOpen() {
			err = s.Run(id).list(Record{}, record)
		} else if record.Updated.After(latest.Updated) {
			latest = record
		}
		errs = append(errs, err)
	}
	if !latest.Exists() {
		_ = os.Remove(s.latestFile())
		return errors.Join(errs...)
	}
	return errors.Join(append(errs, s.Run(latest.Run.ID).list(Record{}, latest))...)
}

func (s Store) latestFile() string { return filepath.Join(s.dir, "latest") }

// LockSession keeps others from giving the session a run. Sessions share 256
// lock files, which therefore never need deleting.
func (s Store) LockSession(session string, patience func() time.Duration) (unlock func(), err error) {
	if err := s.create("locks"); err != nil {
		return nil, err
	}
	return lock(filepath.Join(s.dir, "locks", text.Digest(session)[:2]), patience)
}

// sessionFile hashes the id, which is the host's text and may hold anything.
func (s Store) sessionFile(session string) string {
	return filepath.Join(s.dir, "sessions", text.Digest(session))
}

// create makes a folder of the store, and has the store ignore itself.
func (s Store) create(folder string) error {
	if err := os.MkdirAll(filepath.Join(s.dir, folder), 0o755); err != nil {
		return err
	}
	ignore := filepath.Join(s.dir, ".gitignore")
	if info, err := os.Stat(ignore); err == nil && info.Size() > 0 {
		return nil
	}
	return os.WriteFile(ignore, []byte("*\n"), 0o644)
}

func readPointer(file string) (string, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	digits, id, _ := strings.Cut(strings.TrimSpace(string(data)), " ")
	version, err := strconv.Atoi(strings.TrimPrefix(digits, "v"))
	if err != nil || !filepath.IsLocal(id) {
		return "", fmt.Errorf("%s: %w", file, ErrDamagedIndex)
	}
	if version > Version {
		return "", NewerError{File: file, Version: version}
	}
	return id, nil
}

func writePointer(file, id string) error {
	return replace(file, fmt.Appendf(nil, "v%d %s\n", Version, id))
}

// replace writes a file whole or not at all. Surviving a kill needs no sync.
func replace(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	temporary := fmt.Sprintf("%s.%d.tmp", file, os.Getpid())
	if err := os.WriteFile(temporary, data, 0o644); err != nil {
		_ = os.Remove(temporary)
		return err
	}
	return os.Rename(temporary, file)
}

func names(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var found []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			found = append(found, entry.Name())
		}
	}
	return found
}
