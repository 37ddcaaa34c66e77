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
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"math"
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
	// Lost marks a stand-in for a part of the record that cannot be read.
	Lost bool

	// reflog and stoppedOn are how git stood when the call began.
	reflog    int64
	stoppedOn string
}

// Sighting is a file as it was found between calls. It keeps the time of a
// change from being lost when git or the person writes the file again.
type Sighting struct {
	Path string
	Version
	// lines are those in which a script's version differs from its commit.
	lines []lineChange
}

// Compare notes how the file differs from its text in HEAD. By those lines a
// script's work is still known after others have written the file.
func (s *Sighting) Compare(committed []byte, now File) {
	s.lines = lineChanges(hashLines(committed), now.lines)
}

// Each line of the log is linePrefix and an Entry with its checksum in base64, so
// that a torn line spoils no other. JSON would cost every tool call a study of
// the types.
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
		lines = appendLine(lines, entry)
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

// Entries reads the record. Where a part is damaged or missing, a script in the
// given checkout stands for it. Whatever changed in that time is then checked as
// the agent's, and none of it can be ordered undone.
func (l Ledger) Entries(checkout string) []Entry {
	data, _ := os.ReadFile(l.log())
	var entries []Entry
	var gap *Call
	var lastBegan int64
	openGap := func() {
		if gap == nil {
			gap = &Call{Checkout: checkout, From: lastBegan, To: math.MaxInt64, Script: true, Lost: true}
			entries = append(entries, Entry{Call: gap})
		}
	}
	for line := range bytes.SplitSeq(bytes.TrimPrefix(data, []byte(linePrefix)), []byte(linePrefix)) {
		entry, isWhole := readLine(line)
		// A whole record opens with the mark of the run's start.
		if !isWhole || len(entries) == 0 && entry.Mark == "" {
			openGap()
		}
		if !isWhole {
			continue
		}
		if began, ended := entry.span(); ended != 0 {
			if lastBegan = began; gap != nil {
				gap.To, gap = ended, nil
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

// span is when an entry began and ended, or zeros for a Sighting.
func (e Entry) span() (began, ended int64) {
	if e.Call != nil {
		return e.Call.From, e.Call.To
	}
	return e.Time, e.Time
}

func appendLine(lines []byte, entry Entry) []byte {
	plain := wire.Encode(entry.code)
	plain = binary.BigEndian.AppendUint32(plain, crc32.ChecksumIEEE(plain))
	return base64.RawStdEncoding.AppendEncode(append(lines, linePrefix...), plain)
}

func readLine(line []byte) (entry Entry, isWhole bool) {
	plain, err := base64.RawStdEncoding.AppendDecode(nil, line)
	end := len(plain) - crc32.Size
	isWhole = err == nil && end > 0 && binary.BigEndian.Uint32(plain[end:]) == crc32.ChecksumIEEE(plain[:end]) &&
		wire.Decode(plain[:end], entry.code)
	return entry, isWhole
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
		wire.List(c, &sighting.lines, codeLineChange)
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
		c.Int64(&edit.folder.changed)
		c.String((*string)(&edit.folder.names))
		c.String((*string)(&edit.linesBefore))
		wire.List(c, &edit.lines, codeLineChange)
	})
}

func codeLineChange(c *wire.Coder, change *lineChange) {
	c.String(&change.hash)
	c.Int(&change.before)
	c.Int(&change.added)
}

func codeVersion(c *wire.Coder, version *Version) {
	c.String(&version.ID)
	c.Int64(&version.Changed)
	c.Bool(&version.Uncommitted)
}
