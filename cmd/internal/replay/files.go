package replay

import (
	"path"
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
	path   string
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

// isBlindSince reports whether the log fails to show one of the changes after a moment.
func (f *file) isBlindSince(then moment) bool {
	return slices.ContainsFunc(f.since(then), func(c change) bool { return c.isBlind })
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
	files map[string]*file
	// folders holds those that the session has put a file in.
	folders map[string]bool
	// order has the file that changed at each moment, or nil for a commit.
	order     []*file
	now       moment
	clock     time.Time
	heldBytes int
}

func newHistory() history {
	return history{files: map[string]*file{}, folders: map[string]bool{}, clock: time.Unix(0, 0)}
}

// tick gives a time that is later than any before.
func (h *history) tick() time.Time {
	h.clock = h.clock.Add(time.Microsecond)
	return h.clock
}

// learn takes how a file stood when the session came to it, or has since been seen to stand.
func (h *history) learn(name string, exists bool, text string, isWhole bool) *file {
	f := h.files[name]
	if f == nil {
		f = &file{path: name}
		h.files[name] = f
	}
	h.noteFolders(name, exists)
	h.heldBytes += len(text) - len(f.text)
	f.exists, f.text, f.isWhole = exists, text, isWhole
	return f
}

func (h *history) noteFolders(name string, exists bool) {
	for folder := path.Dir(name); exists && !h.folders[folder]; folder = path.Dir(folder) {
		h.folders[folder] = true
	}
}

// advance begins the next moment.
func (h *history) advance(changed *file) {
	h.now, h.order = h.now+1, append(h.order, changed)
}

// differing lists the files that are not as they were at a moment.
func (h *history) differing(then moment) []string {
	names := []string{}
	for i, f := range h.order[then:] {
		// A file has its turn at its last change.
		if f != nil && len(f.changes) > 0 && f.changes[len(f.changes)-1].at == then+moment(i)+1 && f.differsFrom(then) {
			names = append(names, f.path)
		}
	}
	slices.Sort(names)
	return names
}

// record applies a change to a file that has been learned.
func (h *history) record(f *file, c change, exists bool) {
	h.advance(f)
	h.noteFolders(f.path, exists)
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

// replaceAll is replace for every place that has old.
func (h *history) replaceAll(f *file, old, text string) {
	first := strings.Index(f.text, old)
	if first < 0 || old == "" {
		h.replace(f, old, text)
		return
	}
	span := f.text[first : strings.LastIndex(f.text, old)+len(old)]
	h.record(f, change{offset: first, old: span, new: strings.ReplaceAll(span, old, text)}, true)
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
