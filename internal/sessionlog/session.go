package sessionlog

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
)

// session turns what the lines of one log say into well-ordered events.
type session struct {
	reader               *Reader
	host, id, dir, agent string
	// turn is the id of Codex's current turn.
	turn string
	// working is true from the first new event of a turn until its stop.
	working bool
	// waiting holds the calls that have no result yet, oldest first.
	waiting      []Event
	waitingBytes int
	// events are those of the line in hand.
	events []Event
}

// Calls that never get a result must not pile up.
const (
	maxWaiting      = 1024
	maxWaitingBytes = 2 * maxLineBytes
)

func (s *session) emit(event Event) Event {
	event.Host, event.Session, event.Dir, event.Agent = s.host, s.id, s.dir, s.agent
	s.events = append(s.events, event)
	return event
}

// repeats also counts what it recognises. Without an id nothing is a repeat.
func (s *session) repeats(id string) bool {
	if id == "" || s.reader.seen.add(id) {
		return false
	}
	s.reader.Repeated++
	return true
}

func (s *session) prompt(words string) {
	s.working = true
	s.emit(Event{Kind: Prompt, Text: words})
}

func (s *session) before(call, tool string, input json.RawMessage) {
	if call == "" || tool == "" || len(input) == 0 || input[0] != '{' {
		s.reader.Damaged++
		return
	}
	if s.repeats(call) {
		return
	}
	s.working = s.working || s.agent == ""
	s.waiting = append(s.waiting, s.emit(Event{Kind: BeforeTool, Call: call, Tool: tool, Input: input}))
	s.waitingBytes += len(input)
	for len(s.waiting) > maxWaiting || s.waitingBytes > maxWaitingBytes {
		s.take(0)
	}
}

// after completes a result with its call, and drops one whose call was dropped.
func (s *session) after(result Event) {
	if i := slices.IndexFunc(s.waiting, func(call Event) bool { return call.Call == result.Call }); i >= 0 {
		call := s.take(i)
		result.Kind, result.Tool, result.Input = AfterTool, call.Tool, call.Input
		s.emit(result)
	}
}

func (s *session) take(i int) Event {
	call := s.waiting[i]
	s.waiting = slices.Delete(s.waiting, i, i+1)
	s.waitingBytes -= len(call.Input)
	return call
}

// stop ends the turn once, however many lines tell of its end.
func (s *session) stop(interrupted bool) {
	if s.working {
		s.working = false
		s.emit(Event{Kind: Stop, Interrupted: interrupted})
	}
}

// recentIDs remembers at least the last idsKept ids, and at most twice as many.
type recentIDs struct {
	newer, older map[[16]byte]bool
}

const idsKept = 1 << 18

// add reports whether the id is new.
func (r *recentIDs) add(id string) bool {
	sum := sha256.Sum256([]byte(id))
	key := [16]byte(sum[:])
	if r.newer[key] || r.older[key] {
		return false
	}
	if r.newer == nil || len(r.newer) == idsKept {
		r.older, r.newer = r.newer, map[[16]byte]bool{}
	}
	r.newer[key] = true
	return true
}
