package runner

import (
	"errors"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/internal/store"
)

const (
	day = 24 * time.Hour
	// lapseTime is how long an open run may go without a step before it lapses.
	lapseTime = 7 * day
)

// hasLapsed reports whether an open run has been left for good, as far as anyone
// can tell. It stays as it is, for its own session or for `resume --run`.
func (f found) hasLapsed() bool {
	return f.record.IsOpen() && time.Since(f.LastStep()) > lapseTime
}

func (f found) summary() Summary {
	summary := summarize(f.record)
	summary.Lapsed = f.hasLapsed()
	return summary
}

func withoutLapsed(runs []found) []found {
	return slices.DeleteFunc(slices.Clone(runs), found.hasLapsed)
}

// AbortAll ends every open run of the project, and returns those that it ended.
func (r *Runner) AbortAll() ([]engine.Run, error) {
	if err := r.mendIndexes(); err != nil {
		return nil, err
	}
	runs, unreadable := r.listed(store.OpenRuns)
	aborted, err := r.abortEach(runs, "")
	return aborted, errors.Join(unreadable, err)
}

// abortEach takes the event's Source, which says why if it is not the person's wish.
func (r *Runner) abortEach(runs []found, source string) (aborted []engine.Run, err error) {
	for _, run := range runs {
		one := *r
		one.RunID = run.ID
		result, abortErr := one.Send(engine.Event{Name: engine.RunAbort, Source: source})
		if err = errors.Join(err, abortErr); abortErr == nil && result.Outcome.Decision == "" {
			aborted = append(aborted, result.Run)
		}
	}
	return aborted, err
}
