package replay

import (
	"slices"
	"strings"
	"time"
)

// moment counts the changes that a session has made so far. It serves as a snapshot.
type moment int

// file is one that the session has changed. A log seldom shows a file whole, so
// its text may be only the pieces that edits have named. How it stood earlier is
// found by undoing the changes, which keeps every difference the agent's own.
type file struct {
	exists bool
	text   string
	// isWhole is set while the text is known to be all of the file.
	isWhole  bool
	modified time.Time
	changes  []change
}

// change put new in place of old, at an offset.
type change struct {
	at       moment
	offset   int
	old, new string
	// existed is how the file stood before. A blind change is one whose effect on the text the log does not show.
	existed, isBlind bool
}

// since gives the changes after a moment.
func (f *file) since(then moment) []change {
	first, _ := slices.BinarySearchFunc(f.changes, then+1, func(c change, at moment) int { return int(c.at - at) })
	return f.changes[first:]
}

func (f *file) existedAt(then moment) bool {
	if later := f.since(then); len(later) > 0 {
		return later[0].existed
	}
	return f.exists
}

func (f *file) textAt(then moment) string {
	text := f.text
	for _, c := range slices.Backward(f.since(then)) {
		offset := c.offset
		if offset > len(text) || !strings.HasPrefix(text[offset:], c.new) {
			// The log has since shown more of the file, or someone else has changed it.
			offset = strings.Index(text, c.new)
		}
		if offset < 0 {
			text = withPiece(text, c.old)
		} else {
			text = text[:offset] + c.old + text[offset+len(c.new):]
		}
	}
	return text
}

// withPiece adds lines whose place in the file is not known.
func withPiece(text, piece string) string {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if piece != "" && !strings.HasSuffix(piece, "\n") {
		piece += "\n"
	}
	return text + piece
}

func (f *file) differsFrom(then moment) bool {
	later := f.since(then)
	if len(later) == 0 || later[0].existed != f.exists || !f.exists {
		return len(later) > 0 && later[0].existed != f.exists
	}
	grown := 0
	for _, c := range later {
		if grown += len(c.new) - len(c.old); c.isBlind {
			return true
		}
	}
	return grown != 0 || f.textAt(then) != f.text
}

// mostHeldBytes bounds the text that one session keeps.
const mostHeldBytes = 64 << 20

// history is what a session has done to the project's files.
type history struct {
	files     map[string]*file
	now       moment
	clock     time.Time
	heldBytes int
}

// tick gives a time that is later than any before.
func (h *history) tick() time.Time {
	h.clock = h.clock.Add(time.Microsecond)
	return h.clock
}

// learn takes how a file stood when the session came to it, or has since been seen to stand.
func (h *history) learn(path string, exists bool, text string, isWhole bool) *file {
	f := h.files[path]
	if f == nil {
		f = &file{}
		h.files[path] = f
	}
	h.heldBytes += len(text) - len(f.text)
	f.exists, f.text, f.isWhole = exists, text, isWhole
	return f
}

// record applies a change to a file that has been learned.
func (h *history) record(f *file, c change, exists bool) {
	h.now++
	c.at, c.existed = h.now, f.exists
	f.text = f.text[:c.offset] + c.new + f.text[c.offset+len(c.old):]
	// A copy lets go of the larger text that each may be a part of.
	c.old, c.new = strings.Clone(c.old), strings.Clone(c.new)
	f.exists, f.modified, f.changes = exists, h.tick(), append(f.changes, c)
	if h.heldBytes += 2 * len(c.new); h.heldBytes > mostHeldBytes {
		h.forgetTexts()
	}
}

// replace puts text in place of old. With no old it goes at the end.
func (h *history) replace(f *file, old, text string) {
	if old == "" || !strings.Contains(f.text, old) {
		h.heldBytes += len(old)
		f.text, f.isWhole = withPiece(f.text, old), f.isWhole && old == ""
	}
	offset := len(f.text)
	if old != "" {
		offset = strings.Index(f.text, old)
	}
	h.record(f, change{offset: offset, old: old, new: text}, true)
}

// rewrite replaces all of a file.
func (h *history) rewrite(f *file, text string) {
	isBlind := f.exists && !f.isWhole
	f.isWhole = true
	h.record(f, change{old: f.text, new: text, isBlind: isBlind}, true)
}

// touch changes a file in a way that the log does not show.
func (h *history) touch(f *file) {
	f.isWhole = false
	h.record(f, change{isBlind: true}, true)
}

func (h *history) remove(f *file) {
	isBlind := !f.isWhole
	f.isWhole = true
	h.record(f, change{old: f.text, isBlind: isBlind}, false)
}

// restore takes back a file's changes since a moment.
func (h *history) restore(f *file, then moment) {
	f.text, f.exists, f.modified = f.textAt(then), f.existedAt(then), h.tick()
	f.changes = f.changes[:len(f.changes)-len(f.since(then))]
}

// forgetTexts keeps only which files changed, and when.
func (h *history) forgetTexts() {
	for _, f := range h.files {
		f.text, f.isWhole = "", !f.exists
		for i, c := range f.changes {
			f.changes[i] = change{at: c.at, existed: c.existed, isBlind: true}
		}
	}
	h.heldBytes = 0
}
