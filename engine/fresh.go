package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/text"
)

// freshness knows when files were written, and whether the work has changed since.
type freshness struct{ *evaluator }

// staleness judges by content where the file's writing was seen, and by
// modification times where a script or the person wrote it.
func (f freshness) staleness(depth int, path string) (string, error) {
	path = f.projectPath(path)
	frame, info := f.run.Frames[depth], f.world.Stat(path)
	stamp, stamped := frame.Stamps[path]
	var later []string
	var err error
	switch {
	case !info.Exists:
		return path + " does not exist", nil
	case stamped && f.isStamped(path, stamp):
		if stamp.Stale != "" {
			return stamp.Stale, nil
		}
		later, err = f.world.Changed(stamp.Project)
	case !info.Modified.After(frame.Began) || info.Modified.After(f.world.Now()):
		return fmt.Sprintf("%s was not written since %s began", path, frame.Flow), nil
	case f.run.Removed.After(info.Modified):
		return path + " is stale: a file was deleted after it was written", nil
	default:
		later, err = f.touchedAfter(depth, info.Modified)
	}
	if err != nil {
		return "", err
	}
	later = slices.DeleteFunc(glob.Outside(later, f.scopeAt(depth).Artifacts()), func(file string) bool { return file == path })
	if len(later) > 0 {
		return staleBy(path, later), nil
	}
	return "", nil
}

func staleBy(path string, changed []string) string {
	const mostShown = 5
	return fmt.Sprintf("%s is stale: %s changed after it was written", path, text.List(changed, mostShown))
}

// projectPath cleans a path that a flow names, which is relative to the
// project's root and not to the caller's folder.
func (f freshness) projectPath(path string) string {
	if isAbsolute(path) {
		resolved, _ := f.world.Resolve(path)
		return resolved
	}
	return glob.Clean(path)
}

func (f freshness) touchedAfter(depth int, written time.Time) ([]string, error) {
	touched, err := f.world.ModifiedAfter(written)
	if err != nil {
		return nil, err
	}
	// A date in the future tells nothing; such a file counts only if it changed.
	now := f.world.Now()
	touched = slices.DeleteFunc(touched, func(path string) bool { return f.world.Stat(path).Modified.After(now) })
	changed, err := f.world.Changed(f.run.Frames[depth].Baselines[""])
	for _, path := range changed {
		if f.world.Stat(path).Modified.After(written) {
			touched = append(touched, path)
		}
	}
	slices.Sort(touched)
	return slices.Compact(touched), err
}
