package ledger

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/internal/wire"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/filetime"
	"github.com/flowgate/flowgate/internal/gitdir"
)

// Edit is what a call did to a file that it named.
type Edit struct {
	Path   string
	Before Version
	// After is the ID that the call left.
	After string
	lines []lineChange
	// folder is the file's folder before the call. It dates an earlier deletion
	// there, which a new file in the folder would hide.
	folder listing
	// linesBefore is only kept while the call is under way.
	linesBefore lineHashes
}

// underWay is a call that has begun, in each checkout that it may reach.
type underWay []Call

func (u *underWay) code(c *wire.Coder) { wire.List(c, (*[]Call)(u), codeCall) }

func (l Ledger) openFolder() string { return filepath.Join(string(l), "open") }

// Begin notes how things stand before a call, in checkouts given from home.
func (l Ledger) Begin(given world.Call, home string, checkouts []string) error {
	var calls underWay
	for _, checkout := range checkouts {
		root := filepath.Join(home, checkout)
		call := Call{Checkout: checkout, Script: given.Script, Git: given.Git, Denied: given.Denied}
		listed := map[string]bool{}
		for _, path := range given.Writes {
			name := filepath.Join(root, path)
			before := Read(name)
			edit := Edit{Path: path, Before: before.Version, linesBefore: before.lines}
			if folder := filepath.Dir(name); !listed[folder] {
				edit.folder, listed[folder] = list(folder), true
			}
			call.Edits = append(call.Edits, edit)
		}
		if call.Script || call.Git {
			repository, _ := gitdir.CheckoutOf(root)
			call.reflog, call.stoppedOn = tree.Reflog(repository).Size(), tree.Reflog(repository).Unfinished().To
		}
		call.From = filetime.Earliest().UnixNano()
		calls = append(calls, call)
	}
	return write(filepath.Join(l.openFolder(), given.ID), os.O_TRUNC, wire.Encode(calls.code))
}

// End records a call that has run. Checkouts are those that it reaches now.
func (l Ledger) End(given world.Call, home string, checkouts []string) error {
	name := filepath.Join(l.openFolder(), given.ID)
	calls, found := readUnderWay(name)
	if !found && (given.Script || given.Git) {
		// Another hook may have rewritten the command since ours saw it.
		name = l.newestUnderWay()
		calls, found = readUnderWay(name)
	}
	if found {
		_ = os.Remove(name)
	}
	for _, checkout := range checkouts {
		if !slices.ContainsFunc(calls, func(call Call) bool { return call.Checkout == checkout }) {
			calls = append(calls, l.unseenCall(given, checkout, calls))
		}
	}
	var entries []Entry
	for _, call := range calls {
		call.Script, call.Git = call.Script || given.Script, call.Git || given.Git
		for _, path := range unnamedIn(call, given.Writes) {
			call.Edits = append(call.Edits, Edit{Path: path, Before: Version{ID: UnknownID}})
		}
		call.finish(filepath.Join(home, call.Checkout))
		entries = append(entries, Entry{Call: &call})
	}
	return l.Add(entries...)
}

// unseenCall stands for the beginning of a call that no hook saw there, as when
// the call itself started the run or made the worktree.
func (l Ledger) unseenCall(given world.Call, checkout string, seen underWay) Call {
	call := Call{Checkout: checkout, Denied: given.Denied}
	if len(seen) > 0 {
		call.From = seen[0].From
		return call
	}
	call.From, call.Unlogged = time.Now().UnixNano(), true
	if info, err := os.Stat(l.log()); err == nil {
		call.From = info.ModTime().UnixNano()
	}
	return call
}

func unnamedIn(call Call, paths []string) []string {
	named := make(map[string]bool, len(call.Edits))
	for _, edit := range call.Edits {
		named[edit.Path] = true
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return named[path] })
}

// finish compares the checkout with how it stood when the call began.
func (c *Call) finish(root string) {
	c.To = time.Now().UnixNano()
	named := c.Edits
	c.Edits = nil
	for _, edit := range named {
		switch after := Read(filepath.Join(root, edit.Path)); {
		case edit.Before.ID == folderID && after.ID == folderID:
			c.Script = true // Only their times can tell which of its files changed.
		case edit.Before.ID == folderID || after.ID == folderID:
			c.Folders = append(c.Folders, edit.Path)
		case edit.Before.ID == UnknownID && after.Changed < c.From:
		default:
			if edit.After = after.ID; edit.Before.ID != UnknownID {
				edit.lines = lineChanges(edit.linesBefore, after.lines)
			}
			edit.linesBefore = ""
			c.Edits = append(c.Edits, edit)
		}
	}
	if !c.Script && !c.Git || c.Unlogged {
		return
	}
	repository, _ := gitdir.CheckoutOf(root)
	moves, logged := tree.Reflog(repository).MovesAfter(c.reflog)
	c.Moves, c.Unlogged = moves, !logged
	if stopped := tree.Reflog(repository).Unfinished(); stopped.To != "" && stopped.To != c.stoppedOn {
		c.Moves, c.Unfinished = append(c.Moves, stopped), true
	}
}

// UnderWay gives the call that began last as if it ended now. It is for a
// flowgate command that runs inside that call.
func (l Ledger) UnderWay(home string) []Entry {
	calls, _ := readUnderWay(l.newestUnderWay())
	entries := make([]Entry, len(calls))
	for i := range calls {
		calls[i].finish(filepath.Join(home, calls[i].Checkout))
		entries[i].Call = &calls[i]
	}
	return entries
}

// DropUnended forgets the calls that the host never ran.
func (l Ledger) DropUnended() { _ = os.RemoveAll(l.openFolder()) }

func readUnderWay(name string) (calls underWay, found bool) {
	data, err := os.ReadFile(name)
	if err != nil || !wire.Decode(data, calls.code) {
		return nil, false
	}
	return calls, true
}

func (l Ledger) newestUnderWay() (name string) {
	var newest time.Time
	files, _ := os.ReadDir(l.openFolder())
	for _, file := range files {
		if info, err := file.Info(); err == nil && info.ModTime().After(newest) {
			name, newest = filepath.Join(l.openFolder(), file.Name()), info.ModTime()
		}
	}
	return name
}
