package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/flowgate/flowgate/internal/text"
)

// approvalFile lies in the state folder, which git ignores and the agent may
// not write. It holds the text, so that the person can see what to delete.
func (w *Workspace) approvalFile(approved string) string {
	return filepath.Join(w.stateDir(), "approved", text.Digest(approved))
}

// Approved reports whether Approve was given this very text, in any run.
func (w *Workspace) Approved(approved string) (bool, error) {
	saved, err := os.ReadFile(w.approvalFile(approved))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil && string(saved) == approved, err
}

// Allowed reports whether the project's commands may run.
func (w *Workspace) Allowed() bool { return w.permitted() == nil }

// Approve remembers a text for all later runs of the project.
func (w *Workspace) Approve(approved string) error {
	if w.options.ReadOnly {
		return errors.New("cannot record an approval in a dry run")
	}
	return store(w.approvalFile(approved), []byte(approved))
}
