package runner

import (
	"encoding/json"
	"iter"

	"github.com/flowgate/flowgate/engine/internal/store"
)

// Journal is the stored steps of a run, or of the standing rules in one session.
type Journal struct {
	Summary
	// Folder holds it, and tells it from every other.
	Folder string
	// OfRules is set for that of the standing rules, which is no run.
	OfRules bool

	stored store.Run
}

// Journals yields every journal of the project, in no order, and an error for
// each that cannot be read. Unlike Runs, it has the default runs that have not moved.
func (r *Runner) Journals() iter.Seq2[Journal, error] {
	return func(yield func(Journal, error) bool) {
		for home := range r.projects() {
			state := store.Open(home)
			runs := state.Watches()
			for _, id := range state.IDs() {
				runs = append(runs, state.Run(id))
			}
			for _, run := range runs {
				record, err := run.Load()
				if (err != nil || record.Exists()) && !yield(Journal{summarize(record), run.Dir, run.IsWatch, run}, err) {
					return
				}
			}
		}
	}
}

// Steps calls visit for each step that can be read, in order, with the notes
// that the receipt had after it.
func (j Journal) Steps(visit func(entry Entry, notes []string)) error {
	return j.stored.Entries(func(line []byte, notes []string) {
		var entry Entry
		if json.Unmarshal(line, &entry) == nil {
			visit(entry, notes)
		}
	})
}
