// Package ledger records what a run's tool calls did, and works out from that
// whose a changed file is.
//
// Recording is cheap: a call that names a file has it read before and after,
// and any other leaves only its start and its end. The times of files are set
// against those when someone asks.
package ledger

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/flowgate/flowgate/engine/internal/wire"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
)

// Ledger is the folder that holds one run's record.
type Ledger string

// Entry is one line of the record. It has a Mark, a Call or a Sighting.
type Entry struct {
	// Mark is the name of a snapshot that was taken at Time.
	Mark string
	Time int64

	Call     *Call
	Sighting *Sighting
}

// Call is a tool call, as one checkout saw it. Times are Unix nanoseconds.
type Call struct {
	// Checkout leads from the project's home to the worktree.
	Checkout    string
	From, To    int64
	Script, Git bool
	Denied      []string
	Edits       []Edit
	// Folders are those that the call named, and made or removed whole.
	Folders []string
	// Moves are those of HEAD during the call. Unlogged is set where git keeps
	// no record of them, and Unfinished when the last one stopped on a conflict.
	Moves                []tree.HeadMove
	Unlogged, Unfinished bool

	// reflog and stoppedOn are how git stood when the call began.
	reflog    int64
	stoppedOn string
}

// Sighting is a file as it was found between calls. It keeps the time of a
// change from being lost when git or the person writes the file again.
type Sighting struct {
	Path string
	Version
}

// Each line of the log is linePrefix and an Entry in base64, so that a torn
// line spoils no other. JSON would cost every tool call a study of the types.
const linePrefix = "\nv1 "

func (l Ledger) log() string { return filepath.Join(string(l), "log") }

// Begun reports whether the run's work has a record.
func (l Ledger) Begun() bool {
	_, err := os.Stat(l.log())
	return err == nil
}

// Add appends entries in one write.
func (l Ledger) Add(entries ...Entry) error {
	var lines []byte
	for _, entry := range entries {
		lines = base64.RawStdEncoding.AppendEncode(append(lines, linePrefix...), wire.Encode(entry.code))
	}
	return write(l.log(), os.O_APPEND, lines)
}

func write(name string, mode int, data []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	if errors.Is(err, fs.ErrNotExist) && os.MkdirAll(filepath.Dir(name), 0o777) == nil {
		file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// Entries reads the record, passing over any line that is torn.
func (l Ledger) Entries() ([]Entry, error) {
	data, err := os.ReadFile(l.log())
	if err != nil {
		return nil, fmt.Errorf("cannot read the record of the run's tool calls: %w; `flowgate abort` and a new start make a new one", err)
	}
	var entries []Entry
	for line := range bytes.SplitSeq(data, []byte(linePrefix)) {
		var entry Entry
		if plain, err := base64.RawStdEncoding.AppendDecode(nil, line); err == nil && wire.Decode(plain, entry.code) {
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

func (e *Entry) code(c *wire.Coder) {
	fields := c.Fields()
	wire.Field(fields, 1, &e.Mark, (*wire.Coder).String)
	wire.Field(fields, 2, &e.Time, (*wire.Coder).Int64)
	wire.Field(fields, 3, &e.Call, func(c *wire.Coder, call **Call) { codeCall(c, filled(call)) })
	wire.Field(fields, 4, &e.Sighting, func(c *wire.Coder, pointer **Sighting) {
		sighting := filled(pointer)
		c.String(&sighting.Path)
		codeVersion(c, &sighting.Version)
	})
	fields.End()
}

func filled[T any](pointer **T) *T {
	if *pointer == nil {
		*pointer = new(T)
	}
	return *pointer
}

func codeCall(c *wire.Coder, call *Call) {
	c.String(&call.Checkout)
	c.String(&call.stoppedOn)
	for _, number := range []*int64{&call.From, &call.To, &call.reflog} {
		c.Int64(number)
	}
	for _, flag := range []*bool{&call.Script, &call.Git, &call.Unlogged, &call.Unfinished} {
		c.Bool(flag)
	}
	wire.List(c, &call.Denied, (*wire.Coder).String)
	wire.List(c, &call.Folders, (*wire.Coder).String)
	wire.List(c, &call.Moves, func(c *wire.Coder, move *tree.HeadMove) {
		c.String(&move.From)
		c.String(&move.To)
		c.Bool(&move.Made)
		c.Bool(&move.Brings)
	})
	wire.List(c, &call.Edits, func(c *wire.Coder, edit *Edit) {
		c.String(&edit.Path)
		codeVersion(c, &edit.Before)
		c.String(&edit.After)
		c.Int64(&edit.folderChanged)
		c.String((*string)(&edit.linesBefore))
		wire.List(c, &edit.lines, func(c *wire.Coder, change *lineChange) {
			c.String(&change.hash)
			c.Int(&change.before)
			c.Int(&change.added)
		})
	})
}

func codeVersion(c *wire.Coder, version *Version) {
	c.String(&version.ID)
	c.Int64(&version.Changed)
	c.Bool(&version.Uncommitted)
}
