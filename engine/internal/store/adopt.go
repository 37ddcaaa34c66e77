package store

import (
	"errors"
	"os"
	"path/filepath"
)

// Adopt takes over the runs of another state folder, with what they need, and then
// deletes it. A kill leaves the rest there for the next try.
func (s Store) Adopt(dir string) error {
	var errs []error
	// A run comes last, so that it is never here without its pin.
	for _, folder := range []string{"pins", "texts", "watches", "runs"} {
		for _, name := range names(filepath.Join(dir, folder)) {
			to := filepath.Join(s.dir, folder, name)
			if _, missing := os.Lstat(to); missing != nil {
				errs = append(errs, s.create(folder), os.Rename(filepath.Join(dir, folder, name), to))
			}
		}
	}
	_ = s.Reindex("") // A run that cannot be read is reported when someone asks for it.
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return os.RemoveAll(dir)
}
