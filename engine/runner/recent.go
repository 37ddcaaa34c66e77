package runner

import (
	"errors"
	"slices"

	"github.com/flowgate/flowgate/engine/internal/store"
)

// Recent lists the runs that are open, oldest first, after the one that ended
// last. Its cost does not grow with the project's past, so it suits a caller
// that polls. The error tells of any that could not be read.
func (r *Runner) Recent() ([]Summary, error) {
	runs, err := r.listed(store.OpenRuns)
	if ended, endedErr := r.latest(); endedErr == nil && !ended.record.IsOpen() {
		runs = slices.Insert(runs, 0, ended)
	} else if !errors.Is(endedErr, ErrNoRun) {
		err = errors.Join(err, endedErr)
	}
	summaries := make([]Summary, len(runs))
	for i, run := range runs {
		summaries[i] = run.summary()
	}
	return summaries, err
}
