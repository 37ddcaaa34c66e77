package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Intent is what a step is about to do outside the run. It is saved before each
// such action and dropped once the step is in the journal, so one that is found
// later belongs to a step that was killed.
type Intent struct {
	Version int `json:"v"`
	// Seq is the number that the step will have.
	Seq int `json:"seq"`
	// Root is the checkout that it works in, relative to the project.
	Root   string  `json:"root"`
	Writes []Write `json:"writes,omitempty"`
	// Ran is the last shell line that the step began.
	Ran string `json:"ran,omitempty"`
}

// Write is enough to take back one file action.
type Write struct {
	Path    string `json:"path"`
	Existed bool   `json:"existed,omitempty"`
	Before  []byte `json:"before,omitempty"`
	// After is the Sum of what is written, or "" for a removal.
	After string `json:"after"`
}

func (r Run) intentFile() string { return filepath.Join(r.Dir, "intent.json") }

// SaveIntent replaces the run's intent.
func (r Run) SaveIntent(intent Intent) error {
	intent.Version = Version
	data, err := json.Marshal(intent)
	if err != nil {
		return err
	}
	return replace(r.intentFile(), data)
}

// Intent returns the intent of a step that has not ended, or nil.
func (r Run) Intent() (*Intent, error) {
	data, err := os.ReadFile(r.intentFile())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	intent := new(Intent)
	err = json.Unmarshal(data, intent)
	switch {
	case intent.Version > Version:
		return nil, NewerError{File: r.intentFile(), Version: intent.Version}
	case err != nil:
		return nil, fmt.Errorf("%s:1: a step was cut short and this note of it is damaged; check the files that the flow writes, then delete the note", r.intentFile())
	}
	return intent, nil
}

// DropIntent says that the step has ended.
func (r Run) DropIntent() error { return os.Remove(r.intentFile()) }
