package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/internal/text"
)

// Run is one run's folder.
type Run struct {
	ID  string
	Dir string
	// IsWatch is set for the run of a session's standing rules.
	IsWatch bool
	store   Store
}

// Create makes the folder of a new run.
func (r Run) Create() error {
	defer r.store.MakePrivate()
	return r.store.create(filepath.Join(filepath.Base(filepath.Dir(r.Dir)), r.ID))
}

func (r Run) lockFile() string { return filepath.Join(r.Dir, "lock") }

// Lock makes the caller the only one to change the run. The error wraps
// fs.ErrNotExist if the run has been removed.
func (r Run) Lock(patience func() time.Duration) (unlock func(), err error) {
	return lock(r.lockFile(), patience)
}

// Commit records one step, whose entry must encode as a JSON object, and
// brings the indexes in line with it.
func (r Run) Commit(before, after Record, entry any) error {
	if r.IsWatch {
		return r.append(entry, after)
	}
	if before.Run.Over() {
		return fmt.Errorf("run %s has ended", r.ID)
	}
	err := r.list(before, after)
	if err == nil {
		err = r.append(entry, after)
	}
	if err != nil {
		return fmt.Errorf("cannot record the step, so the run is as it was: %w", err)
	}
	r.unlist(before, after)
	return nil
}

func (r Run) list(before, after Record) error {
	if after.Run.Over() {
		return writePointer(r.store.latestFile(), r.ID)
	}
	for _, index := range []Index{OpenRuns, Unowned, Unmoved} {
		if after.belongsIn(index) && !before.belongsIn(index) {
			if err := r.listIn(index); err != nil {
				return err
			}
		}
	}
	if after.Owner.Session == before.Owner.Session {
		return nil
	}
	return r.Point(after.Owner.Session)
}

func (r Run) listIn(index Index) error {
	if err := r.store.create(string(index)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(r.store.dir, string(index), r.ID), nil, 0o644)
}

// KeepForNextStart leaves the folder of a run that could not begin yet to the
// next NewRun of its flow.
func (r Run) KeepForNextStart() error { return r.listIn(starting) }

// Point makes this the run that a session's hooks look at.
func (r Run) Point(session string) error {
	if session == "" {
		return nil
	}
	return writePointer(r.store.sessionFile(session), r.ID)
}

// unlist is best effort: what it leaves behind is checked by whoever meets it.
func (r Run) unlist(before, after Record) {
	for _, index := range []Index{OpenRuns, Unowned, Unmoved} {
		if before.belongsIn(index) && !after.belongsIn(index) {
			r.Unlist(index)
		}
	}
	if session := before.Owner.Session; session != "" && (session != after.Owner.Session || !after.IsOpen()) {
		if id, _ := r.store.SessionRun(session); id == r.ID {
			_ = os.Remove(r.store.sessionFile(session))
		}
	}
}

// Unlist takes the run out of an index.
func (r Run) Unlist(index Index) { _ = os.Remove(filepath.Join(r.store.dir, string(index), r.ID)) }

// Forget ends a run that is to leave no record. The caller holds the lock, and
// calls RemoveFolder after giving it up.
func (r Run) Forget(record Record) error {
	if err := os.Remove(r.journal()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	r.unlist(record, Record{})
	return nil
}

// RemoveFolder deletes what is left of a run that has no journal.
func (r Run) RemoveFolder() { _ = os.RemoveAll(r.Dir) }

// SavePin stores an encoded program, once for all of the project's runs, and
// returns its name. A copy that is there already is replaced if it is damaged.
func (r Run) SavePin(program []byte) (string, error) {
	name := text.Digest(program)
	if stored, err := os.ReadFile(r.sharedPin(name)); err == nil && bytes.Equal(stored, program) {
		now := time.Now()
		_ = os.Chtimes(r.sharedPin(name), now, now) // This keeps it from being pruned as unused.
		return name, nil
	}
	if err := r.store.create("pins"); err != nil {
		return name, err
	}
	// It is written in the run's folder, since other runs may be saving the same pin.
	if err := replace(r.ownPin(name), program); err != nil {
		return name, err
	}
	return name, os.Rename(r.ownPin(name), r.sharedPin(name))
}

// Pin returns a stored program. The first release kept it in the run's folder.
func (r Run) Pin(name string) ([]byte, error) {
	program, err := readPin(r.sharedPin(name))
	if err != nil {
		if own, ownErr := os.ReadFile(r.ownPin(name)); ownErr == nil {
			return own, nil
		}
	}
	return program, err
}

func (r Run) sharedPin(name string) string { return filepath.Join(r.store.dir, "pins", name) }

func (r Run) ownPin(name string) string { return filepath.Join(r.Dir, "pin-"+name) }

// Artifact returns the content that SaveArtifact last stored for a path, or nil.
func (r Run) Artifact(path string) []byte {
	data, _ := os.ReadFile(r.artifactFile(path))
	return data
}

// SaveArtifact keeps a content for the next step to compare with. If it fails,
// that step journals the whole file.
func (r Run) SaveArtifact(path string, data []byte) {
	if os.MkdirAll(filepath.Dir(r.artifactFile(path)), 0o700) == nil {
		_ = os.WriteFile(r.artifactFile(path), data, 0o600)
	}
}

func (r Run) artifactFile(path string) string {
	return filepath.Join(r.Dir, "artifacts", text.Digest(path))
}

type reminders struct {
	Version int                        `json:"v"`
	ByAgent map[string]engine.Reminder `json:"by_agent"`
}

// Reminders returns what the agents were last reminded of. Losing that costs
// one reminder too many, so damage is no error.
func (r Run) Reminders() map[string]engine.Reminder {
	data, err := os.ReadFile(filepath.Join(r.Dir, "reminders.json"))
	var stored reminders
	if err != nil || json.Unmarshal(data, &stored) != nil || stored.Version != Version {
		return nil
	}
	return stored.ByAgent
}

// SaveReminders replaces what Reminders returns.
func (r Run) SaveReminders(byAgent map[string]engine.Reminder) error {
	data, err := json.Marshal(reminders{Version: Version, ByAgent: byAgent})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(r.Dir, "reminders.json"), data, 0o644)
}
