package sessionlog

import (
	"fmt"
	"iter"
	"os"
	"slices"
)

// Session yields a session's events, with those of its subagents among them by
// their times. A log that fails to be read yields an error, and the others go on.
func (r *Reader) Session(session Session) iter.Seq2[Event, error] {
	return withResults(r.merged(session))
}

// stream is an open log with its next event.
type stream struct {
	head Event
	next func() (Event, error, bool)
	stop func()
}

func (r *Reader) merged(session Session) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		var open []*stream
		defer func() {
			for _, s := range open {
				s.stop()
			}
		}()
		advance := func(s *stream) bool {
			head, err, more := s.next()
			if s.head = head; err != nil || !more {
				s.stop()
				open = slices.DeleteFunc(open, func(other *stream) bool { return other == s })
			}
			return err == nil || yield(Event{}, err)
		}
		unopened := append([]Log{session.Log}, session.Subagents...)
		for goesOn := true; goesOn && len(open)+len(unopened) > 0; {
			var first *stream
			if len(open) > 0 {
				first = slices.MinFunc(open, func(a, b *stream) int { return a.head.Time.Compare(b.head.Time) })
			}
			// A log is opened only when its time has come: a fork begins with a copy of what was before.
			if len(unopened) > 0 && (first == nil || unopened[0].Began.Before(first.head.Time)) {
				s := &stream{}
				s.next, s.stop = iter.Pull2(r.file(unopened[0]))
				open, unopened = append(open, s), unopened[1:]
				goesOn = advance(s)
			} else {
				goesOn = yield(first.head, nil) && advance(first)
			}
		}
	}
}

func (r *Reader) file(log Log) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		file, err := os.Open(log.Path)
		if err != nil {
			yield(Event{}, err)
			return
		}
		defer file.Close()
		for event, err := range r.events(file, log) {
			if err != nil {
				err = fmt.Errorf("%s: %w", log.Path, err)
			}
			if !yield(event, err) {
				return
			}
		}
	}
}

// withResults holds each call back for a while, to give it its Result. Only that
// tells how a file stood when a hook would have looked at it.
func withResults(events iter.Seq2[Event, error]) iter.Seq2[Event, error] {
	const mostHeld, mostHeldBytes = 64, 8 << 20
	return func(yield func(Event, error) bool) {
		var held []Event
		heldBytes := 0
		release := func(all bool) bool {
			for len(held) > 0 {
				event := held[0]
				if event.Kind == BeforeTool {
					end := slices.IndexFunc(held, func(later Event) bool { return later.Kind == AfterTool && later.Call == event.Call })
					if end >= 0 {
						event.Result = held[end].Result
					} else if !all && len(held) < mostHeld && heldBytes < mostHeldBytes {
						return true
					}
				}
				heldBytes -= held[0].size()
				if held = slices.Delete(held, 0, 1); !yield(event, nil) {
					return false
				}
			}
			return true
		}
		for event, err := range events {
			if err != nil {
				if !yield(event, err) {
					return
				}
				continue
			}
			if held, heldBytes = append(held, event), heldBytes+event.size(); !release(false) {
				return
			}
		}
		release(true)
	}
}

func (e Event) size() int { return len(e.Text) + len(e.Input) + len(e.Original) }
