package world

import (
	"errors"
	"io/fs"

	"github.com/flowgate/flowgate/internal/linediff"
)

// Diff has the Added and the Removed lines of a change, each with its File, Line and Text.
type Diff = linediff.Diff

// Compare sets files against their earlier texts.
func Compare(w World, paths []string, before map[string][]byte) (Diff, error) {
	diff := Diff{Added: []linediff.Line{}, Removed: []linediff.Line{}}
	for _, path := range paths {
		now, err := w.ReadFile(path)
		if info := w.Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) && info.Exists && !info.IsDir {
			return diff, err
		}
		diff.Compare(path, before[path], now)
	}
	return diff, nil
}
