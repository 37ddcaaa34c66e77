package sessionlog

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"time"
)

// session turns what the lines of one log say into well-ordered events.
type session struct {
	reader *Reader
	// log has an Agent if it is a subagent's own.
	log                          Log
	host, id, dir, branch, agent string
	// line and now are those of the line in hand, and active is when the agent last did something.
	line        int
	now, active time.Time
	// reply is the last that the agent said in this turn.
	reply    string
	planning bool
	// parent and role are what Codex's first line says of a subagent.
	parent, role string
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
	event.Host, event.Session, event.Branch, event.Agent = s.host, s.id, s.branch, cmp.Or(s.log.Agent, s.agent)
	event.File, event.Line, event.AgentType, event.Dir = s.log.Path, s.line, s.log.AgentType, cmp.Or(event.Dir, s.dir)
	if event.Kind != Stop && event.Kind != SubagentStop {
		s.active = s.now
	}
	// Only the next prompt may tell of a stop, long after it.
	event.Time, event.Planning = s.active, s.planning
	s.events = append(s.events, event)
	return event
}

// flush hands on the events of the line in hand, and reports whether more are wanted.
func (s *session) flush(yield func(Event, error) bool) bool {
	events := s.events
	s.events = s.events[:0]
	return !slices.ContainsFunc(events, func(event Event) bool { return !yield(event, nil) })
}

// repeats also counts what it recognises. Without an id nothing is a repeat.
func (s *session) repeats(id string) bool {
	if id == "" || s.reader.seen.add(id) {
		return false
	}
	s.reader.Repeated++
	return true
}

// prompt takes the person's words or, in a subagent's log, its task.
func (s *session) prompt(words string) {
	if s.log.Agent == "" {
		s.emit(Event{Kind: Prompt, Text: words})
	}
	s.work()
}

// work notes that the log's own agent is at work.
func (s *session) work() {
	if s.log.Agent != "" && !s.working {
		s.emit(Event{Kind: SubagentStart})
	}
	s.working, s.active = true, s.now
}

// before takes a call, with the folder that it names if it has one of its own.
func (s *session) before(call, tool string, input json.RawMessage, dir string) {
	if call == "" || tool == "" || len(input) == 0 || input[0] != '{' {
		s.reader.Damaged++
		return
	}
	if s.repeats(call) {
		return
	}
	if s.agent == "" {
		s.work()
	}
	s.waiting = append(s.waiting, s.emit(Event{Kind: BeforeTool, Call: call, Tool: tool, Input: input, Dir: dir}))
	s.waitingBytes += len(input)
	for len(s.waiting) > maxWaiting || s.waitingBytes > maxWaitingBytes {
		s.take(0)
	}
}

// after completes a result with its call, and drops one whose call was dropped.
func (s *session) after(id string, result Result) {
	if i := slices.IndexFunc(s.waiting, func(call Event) bool { return call.Call == id }); i >= 0 {
		call := s.take(i)
		s.emit(Event{Kind: AfterTool, Call: id, Tool: call.Tool, Input: call.Input, Dir: call.Dir, Result: result})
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
	kind := Stop
	if s.log.Agent != "" {
		kind = SubagentStop
	}
	if s.working {
		s.emit(Event{Kind: kind, Text: s.reply, Interrupted: interrupted})
	}
	s.working, s.reply = false, ""
}

// recentIDs remembers at least the last idsKept ids, and at most twice as many.
type recentIDs struct {
	newer, older map[[16]byte]bool
}

const idsKept = 1 << 18

func keyOf(id string) [16]byte {
	sum := sha256.Sum256([]byte(id))
	return [16]byte(sum[:])
}

func (r *recentIDs) has(id string) bool {
	key := keyOf(id)
	return r.newer[key] || r.older[key]
}

// add reports whether the id is new.
func (r *recentIDs) add(id string) bool {
	if r.has(id) {
		return false
	}
	if r.newer == nil || len(r.newer) == idsKept {
		r.older, r.newer = r.newer, map[[16]byte]bool{}
	}
	r.newer[keyOf(id)] = true
	return true
}
