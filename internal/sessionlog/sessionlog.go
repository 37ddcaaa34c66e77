// Package sessionlog reads the logs that Claude Code and Codex keep of their
// sessions, as the events that their hooks would have raised. Neither format is
// promised by its maker, so a line that is not understood is counted and skipped.
package sessionlog

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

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
	// These come only from a subagent's own log.
	SubagentStart Kind = "subagent-start"
	SubagentStop  Kind = "subagent-stop"
)

// Event is one thing that happened in a session.
type Event struct {
	Kind Kind
	// Host is "claude" or "codex".
	Host    string
	Session string
	// File and Line are where the log tells of it, and Time is zero if it does not say.
	File string
	Line int
	Time time.Time
	// Dir is the folder that it happened in, on the machine that wrote the log.
	// Branch is the one that the log last named.
	Dir, Branch string
	// Agent is the id of the subagent that acted, and AgentType its type, where the log tells them.
	Agent, AgentType string
	// Text is the words of a prompt, or the last reply before a stop.
	Text string

	// Call is the id that the two events of a tool call share.
	Call string
	// Tool and Input are what the host gives a hook as tool_name and tool_input.
	Tool  string
	Input json.RawMessage
	Result

	// Planning is true in the host's plan mode.
	Planning bool
	// Interrupted is true for a stop that the person forced, which raises no hook.
	Interrupted bool
}

// Result is what the log tells of the end of a call. Reader.Session gives it
// with the call's beginning too, if the end follows soon.
type Result struct {
	// Failed is true for a call that the log shows to have failed, and Denied for
	// one that a hook, the host or the person did not let run.
	Failed, Denied bool
	// Existed is true for an edit that the log shows to have changed an existing
	// file. Original is then that file's earlier text, if the log has it.
	Existed  bool
	Original string
	// Answers are the person's replies to the questions that the call put.
	Answers map[string]string
	// Plan is one that the person accepted. A Prompt has it if they had the context cleared too.
	Plan string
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
	// Bytes counts what has been read.
	Bytes int64
	// FirstSkipped is the first line that was damaged or unknown, as FILE:LINE.
	FirstSkipped string
	seen         recentIDs
}

// maxLineBytes leaves room for a line that holds pictures.
const maxLineBytes = 32 << 20

// events yields a log's events in order. Each turn ends with a Stop, also where
// the log has none. An error comes only from the source, and ends the sequence.
func (r *Reader) events(source io.Reader, log Log) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		s := &session{reader: r, log: log}
		for line, err := range lines(source) {
			if err != nil {
				yield(Event{}, err)
				return
			}
			if s.read(line); r.FirstSkipped == "" && r.Damaged+r.Unknown > 0 {
				r.FirstSkipped = fmt.Sprintf("%s:%d", log.Path, s.line)
			}
			if !s.flush(yield) {
				return
			}
		}
		s.stop(false)
		s.flush(yield)
	}
}

// lines yields each line of a text, in a buffer that the next one reuses.
func lines(source io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		buffered := bufio.NewReaderSize(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), 64<<10)
		var line []byte
		for err := error(nil); err == nil; {
			if line, err = readLine(buffered, line[:0]); errors.Is(err, io.EOF) {
				yield(line, nil)
			} else if !yield(line, err) {
				return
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
	Type      string        `json:"type"`
	Timestamp string        `json:"timestamp"`
	Payload   *codexPayload `json:"payload"`
	claudeLine
}

func (s *session) read(line []byte) {
	s.line += min(len(line), 1)
	s.reader.Bytes += int64(len(line))
	if len(bytes.TrimSpace(line)) == 0 {
		return
	}
	s.reader.Lines++
	if len(line) > maxLineBytes {
		s.reader.Damaged++
		return
	}
	var r record
	err := json.Unmarshal(line, &r)
	// A line of another type may use a known key for something else. What is missing then shows where it is needed.
	if _, isMisfit := errors.AsType[*json.UnmarshalTypeError](err); r.Type == "" || err != nil && !isMisfit {
		s.reader.Damaged++
		return
	}
	if at, err := time.Parse(time.RFC3339Nano, r.Timestamp); err == nil {
		s.now = at
	}
	if r.Payload != nil {
		s.readCodex(r.Type, r.Payload)
	} else {
		s.readClaude(r.Type, &r.claudeLine, err != nil)
	}
}
