// Package sessionlog reads the logs that Claude Code and Codex keep of their
// sessions, as the events that their hooks would have raised. Neither format is
// promised by its maker, so a line that is not understood is counted and skipped.
package sessionlog

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Kind is what happened.
type Kind string

// The kinds of event.
const (
	Prompt     Kind = "prompt"
	BeforeTool Kind = "before"
	AfterTool  Kind = "after"
	Stop       Kind = "stop"
	Compaction Kind = "compaction"
)

// Event is one thing that happened in a session.
type Event struct {
	Kind Kind
	// Host is "claude" or "codex".
	Host    string
	Session string
	// Dir is the session's folder, on the machine that wrote the log.
	Dir string
	// Agent is the id of the subagent that acted, where the log tells it.
	Agent string
	// Text is the words of a prompt.
	Text string

	// Call is the id that the two events of a tool call share.
	Call string
	// Tool and Input are what the host gives a hook as tool_name and tool_input.
	Tool  string
	Input json.RawMessage
	// Failed is true after a call that the log shows to have failed.
	Failed bool
	// Existed is true after an edit that the log shows to have changed an existing
	// file. Original is then that file's earlier text, if the log has it.
	Existed  bool
	Original string

	// Interrupted is true for a stop that the person forced, which raises no hook.
	Interrupted bool
}

// Counts tells how much of the logs was read and how much was skipped.
type Counts struct {
	Lines int
	// Damaged lines are not JSON of the expected shape, or are too long.
	Damaged int
	// Unknown lines have a type that this package has never met.
	Unknown int
	// Repeated counts the prompts and calls that a resumed or forked session
	// copied from its past.
	Repeated int
}

// Reader reads logs one after another, and drops what a later one repeats of an
// earlier one. The zero value is ready for use.
type Reader struct {
	Counts
	seen recentIDs
}

// maxLineBytes leaves room for a line that holds pictures.
const maxLineBytes = 32 << 20

// Events yields a log's events in order. Each turn ends with a Stop, also where
// the log has none. An error comes only from the source, and ends the sequence.
func (r *Reader) Events(source io.Reader) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		s := &session{reader: r}
		decoded := transform.NewReader(source, unicode.BOMOverride(transform.Nop))
		buffered := bufio.NewReaderSize(decoded, 64<<10)
		var line []byte
		for ended := false; !ended; s.events = s.events[:0] {
			var err error
			line, err = readLine(buffered, line[:0])
			if ended = errors.Is(err, io.EOF); err != nil && !ended {
				yield(Event{}, err)
				return
			}
			s.read(line)
			if ended {
				s.stop(false)
			}
			for _, event := range s.events {
				if !yield(event, nil) {
					return
				}
			}
		}
	}
}

// readLine passes over the rest of a line once it is longer than maxLineBytes.
func readLine(source *bufio.Reader, line []byte) ([]byte, error) {
	for {
		part, err := source.ReadSlice('\n')
		if len(line) <= maxLineBytes {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// record is a line of either host's log. Only Codex's have a payload.
type record struct {
	Type    string          `json:"type"`
	Payload json.RawMessage `json:"payload"`
	claudeLine
}

func (s *session) read(line []byte) {
	if len(bytes.TrimSpace(line)) == 0 {
		return
	}
	s.reader.Lines++
	var r record
	switch {
	case len(line) > maxLineBytes || json.Unmarshal(line, &r) != nil:
		s.reader.Damaged++
	case r.Payload != nil:
		s.readCodex(r.Type, r.Payload)
	default:
		s.readClaude(r.Type, r.claudeLine)
	}
}
