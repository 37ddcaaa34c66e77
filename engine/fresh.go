package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/text"
)

func tracksWrites(f *flow.Flow) bool { return f.Tracking.AnyWritten || len(f.Tracking.Written) > 0 }

// observeWrites takes note of a completed tool call, whatever the flow then
// makes of it.
func (s *step) observeWrites() {
	if len(s.event.Writes) == 0 || s.event.Failed && s.event.Kind != KindShell {
		return
	}
	s.progress()
	for depth := range s.run.Frames {
		if tracksWrites(s.flowAt(depth)) && s.event.Kind == KindShell {
			s.noteRemovals(depth)
		}
	}
	s.stamp(s.event.Writes, s.event.Kind != KindShell)
}

func (s *step) noteRemovals(depth int) {
	for _, path := range glob.Outside(s.event.Writes, s.scopeAt(depth).Artifacts()) {
		if info := s.world.Stat(path); !info.Exists && info.Modified.After(s.run.Removed) {
			s.run.Removed = info.Modified
		}
	}
}

// stamp remembers the project as it is, for each written file that a flow may
// ask fresh() about. A shell line is not certain: it may not have written the
// file at all, or may have gone on to change the work.
func (s *step) stamp(paths []string, certain bool) {
	for depth := range s.run.Frames {
		tracking := s.flowAt(depth).Tracking
		for _, path := range paths {
			path = glob.Clean(path)
			watched := glob.MatchAny(tracking.Written, path) || tracking.AnyWritten && glob.MatchAny(s.scopeAt(depth).Artifacts(), path)
			if !watched {
				continue
			}
			if err := s.stampFile(depth, path, certain); err != nil {
				s.problems = append(s.problems, fmt.Sprintf("cannot note when %s was written: %v", path, err))
			}
		}
	}
}

func (s *step) stampFile(depth int, path string, certain bool) error {
	frame := &s.run.Frames[depth]
	info := s.world.Stat(path)
	if !info.Exists {
		delete(frame.Stamps, path)
		return nil
	}
	if !certain {
		if why, err := s.staleness(depth, path); why != "" || err != nil {
			return err
		}
	}
	project, err := s.world.Snapshot()
	if err != nil {
		return err
	}
	if frame.Stamps == nil {
		frame.Stamps = map[string]Stamp{}
	}
	frame.Stamps[path] = Stamp{Modified: info.Modified, Project: project}
	return nil
}

// staleness judges by content where the file's writing was seen, and by
// modification times where a script or the person wrote it.
func (s *step) staleness(depth int, path string) (string, error) {
	const mostShown = 5
	path, _ = s.projectPath(path)
	frame, info := s.run.Frames[depth], s.world.Stat(path)
	stamp, stamped := frame.Stamps[path]
	var later []string
	var err error
	switch {
	case !info.Exists:
		return path + " does not exist", nil
	case stamped && stamp.Modified.Equal(info.Modified):
		later, err = s.world.Changed(stamp.Project)
	case !info.Modified.After(frame.Began) || info.Modified.After(s.world.Now()):
		return fmt.Sprintf("%s was not written since %s began", path, frame.Flow), nil
	case s.run.Removed.After(info.Modified):
		return path + " is stale: a file was deleted after it was written", nil
	default:
		later, err = s.touchedAfter(depth, info.Modified)
	}
	if err != nil {
		return "", err
	}
	later = slices.DeleteFunc(glob.Outside(later, s.scopeAt(depth).Artifacts()), func(file string) bool { return file == path })
	if len(later) > 0 {
		return fmt.Sprintf("%s is stale: %s changed after it was written", path, text.List(later, mostShown)), nil
	}
	return "", nil
}

// projectPath cleans a path that a flow names, which is relative to the
// project's root and not to the caller's folder.
func (s *step) projectPath(path string) (string, bool) {
	if isAbsolute(path) {
		return s.world.Resolve(path)
	}
	return glob.Clean(path), true
}

func (s *step) touchedAfter(depth int, written time.Time) ([]string, error) {
	touched, err := s.world.ModifiedAfter(written)
	if err != nil {
		return nil, err
	}
	// A date in the future tells nothing; such a file counts only if it changed.
	now := s.world.Now()
	touched = slices.DeleteFunc(touched, func(path string) bool { return s.world.Stat(path).Modified.After(now) })
	changed, err := s.world.Changed(s.run.Frames[depth].Baselines[""])
	for _, path := range changed {
		if s.world.Stat(path).Modified.After(written) {
			touched = append(touched, path)
		}
	}
	slices.Sort(touched)
	return slices.Compact(touched), err
}
