package engine

import (
	"fmt"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
)

func tracksWrites(f *flow.Flow) bool { return f.Tracking.AnyWritten || len(f.Tracking.Written) > 0 }

// noteCall takes note of a completed tool call, whatever the flow then makes of it.
func (f freshness) noteCall(call toolCall) {
	if f.event.Kind != KindShell {
		if !f.event.Failed {
			f.stampWritten(f.event.Writes)
		}
		return
	}
	for depth := range f.run.Frames {
		if tracksWrites(f.flowAt(depth)) || f.flowAt(depth).Tracking.Ran {
			f.observeShell(depth, call.commands)
		}
	}
}

// isWatched reports whether a flow may ask fresh() about a path.
func (f freshness) isWatched(depth int, path string) bool {
	tracking := f.flowAt(depth).Tracking
	return glob.MatchAny(tracking.Written, path) || tracking.AnyWritten && glob.MatchAny(f.scopeAt(depth).Artifacts(), path)
}

// stampWritten remembers the project as it is, for files that were certainly
// written just now.
func (f freshness) stampWritten(paths []string) {
	for depth := range f.run.Frames {
		for _, path := range paths {
			if path = glob.Clean(path); f.isWatched(depth, path) {
				f.stamp(depth, path, Stamp{Sum: f.contentSum(path)})
			}
		}
	}
}

// observeShell is less trusting: a shell line may not have written a file that
// it names, may have gone on to change the work, and may hide a write in a script.
func (f freshness) observeShell(depth int, commands []shell.Call) {
	for i, path := range f.event.Writes {
		if f.isWatched(depth, path) {
			f.stampShellWrite(depth, path, f.event.Writes[i+1:], commands)
		} else if info := f.world.Stat(path); !info.Exists && info.Modified.After(f.run.Removed) && !glob.MatchAny(f.scopeAt(depth).Artifacts(), path) {
			f.run.Removed = info.Modified
		}
	}
	for _, path := range f.flowAt(depth).Tracking.Written {
		path, frame := glob.Clean(path), f.run.Frames[depth]
		stamp, stamped := frame.Stamps[path]
		if info := f.world.Stat(path); info.Exists && info.Modified.After(frame.Began) && (!stamped || !f.isStamped(path, stamp)) {
			f.stampByTime(depth, path, Stamp{})
		}
	}
}

func (f freshness) stampShellWrite(depth int, path string, writtenLater []string, commands []shell.Call) {
	frame, info := &f.run.Frames[depth], f.world.Stat(path)
	old, stamped := frame.Stamps[path]
	if !info.Exists {
		frame.Stamps = without(frame.Stamps, path)
		return
	}
	stamp := Stamp{Sum: f.contentSum(path)}
	// An empty file is a marker, for which touching is writing.
	touched := stamp.Sum != digest("") && slices.ContainsFunc(commands, func(call shell.Call) bool {
		return call.Program() == "touch" && slices.ContainsFunc(call.Operands(), func(operand string) bool {
			resolved, _ := f.world.Resolve(operand)
			return resolved == path
		})
	})
	// Files written within one tick of the clock have the same time.
	writtenLater = slices.DeleteFunc(glob.Outside(writtenLater, f.scopeAt(depth).Artifacts()), func(other string) bool {
		return !f.world.Stat(other).Modified.Equal(info.Modified)
	})
	switch {
	case stamped && (old.Modified.Equal(info.Modified) || touched && old.Sum == stamp.Sum):
		return
	case touched:
		stamp.Stale = path + " was only touched; write it anew"
	case len(writtenLater) > 0:
		stamp.Stale = staleBy(path, writtenLater)
	}
	f.stampByTime(depth, path, stamp)
}

// stampByTime first asks modification times whether the file is fresh.
func (f freshness) stampByTime(depth int, path string, stamp Stamp) {
	frame := &f.run.Frames[depth]
	frame.Stamps = without(frame.Stamps, path)
	if stamp.Stale == "" {
		var err error
		if stamp.Stale, err = f.staleness(depth, path); err != nil {
			f.cannotStamp(path, err)
			return
		}
	}
	f.stamp(depth, path, stamp)
}

func (f freshness) stamp(depth int, path string, stamp Stamp) {
	frame, info := &f.run.Frames[depth], f.world.Stat(path)
	frame.Stamps = without(frame.Stamps, path)
	if !info.Exists {
		return
	}
	if stamp.Modified = info.Modified; stamp.Stale == "" {
		var err error
		if stamp.Project, err = f.world.Snapshot(); err != nil {
			f.cannotStamp(path, err)
			return
		}
	}
	frame.Stamps = with(frame.Stamps, path, stamp)
}

func (f freshness) cannotStamp(path string, err error) {
	f.report(fmt.Errorf("cannot note when %s was written: %w", path, err))
}

// isStamped reports whether a file is still the one that a stamp is about.
func (f freshness) isStamped(path string, stamp Stamp) bool {
	return stamp.Modified.Equal(f.world.Stat(path).Modified) || stamp.Sum != 0 && stamp.Sum == f.contentSum(path)
}

// contentSum is zero for a file that cannot be read.
func (f freshness) contentSum(path string) uint32 {
	data, err := f.world.ReadFile(path)
	if err != nil {
		return 0
	}
	return digest(string(data))
}
