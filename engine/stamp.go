package engine

import (
	"fmt"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
)

func tracksWrites(f *flow.Flow) bool { return f.Tracking.AnyWritten || len(f.Tracking.Written) > 0 }

// observeWrites takes note of a completed tool call, whatever the flow then
// makes of it.
func (s *step) observeWrites() {
	isShell := s.event.Kind == KindShell
	if s.event.Failed && !isShell {
		return
	}
	if len(s.event.Writes) > 0 {
		s.progress()
	}
	if !isShell {
		s.stampWritten(s.event.Writes)
		return
	}
	// A shell call may have done anything, such as commit, so the next stop's
	// move is no mere loop.
	s.run.Turn.Left = nil
	for depth := range s.run.Frames {
		if tracksWrites(s.flowAt(depth)) {
			s.observeShell(depth)
		}
	}
}

// isWatched reports whether a flow may ask fresh() about a path.
func (s *step) isWatched(depth int, path string) bool {
	tracking := s.flowAt(depth).Tracking
	return glob.MatchAny(tracking.Written, path) || tracking.AnyWritten && glob.MatchAny(s.scopeAt(depth).Artifacts(), path)
}

// stampWritten remembers the project as it is, for files that were certainly
// written just now.
func (s *step) stampWritten(paths []string) {
	for depth := range s.run.Frames {
		for _, path := range paths {
			if path = glob.Clean(path); s.isWatched(depth, path) {
				s.stamp(depth, path, Stamp{Sum: s.contentSum(path)})
			}
		}
	}
}

// observeShell is less trusting: a shell line may not have written a file that
// it names, may have gone on to change the work, and may hide a write in a script.
func (s *step) observeShell(depth int) {
	for i, path := range s.event.Writes {
		if s.isWatched(depth, path) {
			s.stampShellWrite(depth, path, s.event.Writes[i+1:])
		} else if info := s.world.Stat(path); !info.Exists && info.Modified.After(s.run.Removed) && !glob.MatchAny(s.scopeAt(depth).Artifacts(), path) {
			s.run.Removed = info.Modified
		}
	}
	for _, path := range s.flowAt(depth).Tracking.Written {
		path, frame := glob.Clean(path), s.run.Frames[depth]
		stamp, stamped := frame.Stamps[path]
		if info := s.world.Stat(path); info.Exists && info.Modified.After(frame.Began) && (!stamped || !s.isStamped(path, stamp)) {
			s.stampByTime(depth, path, Stamp{})
		}
	}
}

func (s *step) stampShellWrite(depth int, path string, writtenLater []string) {
	frame, info := &s.run.Frames[depth], s.world.Stat(path)
	old, stamped := frame.Stamps[path]
	if !info.Exists {
		frame.Stamps = without(frame.Stamps, path)
		return
	}
	stamp := Stamp{Sum: s.contentSum(path)}
	// An empty file is a marker, for which touching is writing.
	touched := stamp.Sum != digest("") && slices.ContainsFunc(s.call.commands, func(call shell.Call) bool {
		return call.Program() == "touch" && slices.ContainsFunc(call.Operands(), func(operand string) bool {
			resolved, _ := s.world.Resolve(operand)
			return resolved == path
		})
	})
	// Files written within one tick of the clock have the same time.
	writtenLater = slices.DeleteFunc(glob.Outside(writtenLater, s.scopeAt(depth).Artifacts()), func(other string) bool {
		return !s.world.Stat(other).Modified.Equal(info.Modified)
	})
	switch {
	case stamped && (old.Modified.Equal(info.Modified) || touched && old.Sum == stamp.Sum):
		return
	case touched:
		stamp.Stale = path + " was only touched; write it anew"
	case len(writtenLater) > 0:
		stamp.Stale = staleBy(path, writtenLater)
	}
	s.stampByTime(depth, path, stamp)
}

// stampByTime first asks modification times whether the file is fresh.
func (s *step) stampByTime(depth int, path string, stamp Stamp) {
	frame := &s.run.Frames[depth]
	frame.Stamps = without(frame.Stamps, path)
	if stamp.Stale == "" {
		var err error
		if stamp.Stale, err = s.staleness(depth, path); err != nil {
			s.cannotStamp(path, err)
			return
		}
	}
	s.stamp(depth, path, stamp)
}

func (s *step) stamp(depth int, path string, stamp Stamp) {
	frame, info := &s.run.Frames[depth], s.world.Stat(path)
	frame.Stamps = without(frame.Stamps, path)
	if !info.Exists {
		return
	}
	if stamp.Modified = info.Modified; stamp.Stale == "" {
		var err error
		if stamp.Project, err = s.world.Snapshot(); err != nil {
			s.cannotStamp(path, err)
			return
		}
	}
	frame.Stamps = with(frame.Stamps, path, stamp)
}

func (s *step) cannotStamp(path string, err error) {
	s.problems = append(s.problems, fmt.Sprintf("cannot note when %s was written: %v", path, err))
}

// isStamped reports whether a file is still the one that a stamp is about.
func (s *step) isStamped(path string, stamp Stamp) bool {
	return stamp.Modified.Equal(s.world.Stat(path).Modified) || stamp.Sum != 0 && stamp.Sum == s.contentSum(path)
}

// contentSum is zero for a file that cannot be read.
func (s *step) contentSum(path string) uint32 {
	data, err := s.world.ReadFile(path)
	if err != nil {
		return 0
	}
	return digest(string(data))
}
