// Package setup switches flowgate on and off in a project. It works out every
// change first, so that a file that cannot be read stops them all, and a dry
// run shows just what a real one would do.
package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

// Plan is a set of changes to a project's files. Paths are relative to the
// project, with slashes.
type Plan struct {
	Changes []Change
	// Notes say what was left alone, and why.
	Notes []string

	root       string
	record     record
	recordFile string
	// forUser is set for the person's own files. The root is then their home
	// folder, and a path outside it is absolute.
	forUser bool
}

// Change is what happens to one file.
type Change struct {
	Path string
	Verb Verb
	// What says which part of the file changes, or what the file is for.
	What    string
	content []byte
}

// Verb is a kind of change.
type Verb string

// The kinds of change.
const (
	Create Verb = "create"
	Update Verb = "update"
	Delete Verb = "delete"
)

// NewPlan begins a plan for the project at root.
func NewPlan(root string) (*Plan, error) {
	p := &Plan{root: root, recordFile: projectRecord}
	return p, p.readRecord()
}

func (p *Plan) onDisk(name string) string { return process.From(p.root, filepath.FromSlash(name)) }

// Read gives a file as the plan so far would leave it.
func (p *Plan) Read(name string) (content []byte, exists bool, err error) {
	for _, change := range p.Changes {
		if change.Path == name {
			return change.content, change.Verb != Delete, nil
		}
	}
	return p.readDisk(name)
}

func (p *Plan) readDisk(name string) (content []byte, exists bool, err error) {
	content, err = os.ReadFile(p.onDisk(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, false, fmt.Errorf("%s: cannot read it (%w); make it a readable file, or move it away", name, failure.Err)
	}
	return content, true, err
}

// Write plans to give a file this content, unless it has it.
func (p *Plan) Write(name string, content []byte, what string) error {
	old, exists, err := p.readDisk(name)
	if err != nil {
		return err
	}
	p.unplan(name)
	switch {
	case !exists:
		p.noteEmptyFolder(name)
		p.Changes = append(p.Changes, Change{name, Create, what, content})
	case !bytes.Equal(old, content):
		p.Changes = append(p.Changes, Change{name, Update, what, content})
	}
	return nil
}

// Delete plans to remove a file, if it is there.
func (p *Plan) Delete(name, what string) {
	p.unplan(name)
	if _, err := os.Lstat(p.onDisk(name)); err == nil {
		p.Changes = append(p.Changes, Change{Path: name, Verb: Delete, What: what})
	}
}

func (p *Plan) unplan(name string) {
	p.Changes = slices.DeleteFunc(p.Changes, func(change Change) bool { return change.Path == name })
}

// Install plans a file that is wholly flowgate's. One that the person wrote or
// has edited since is kept.
func (p *Plan) Install(name string, content []byte, what string) error {
	old, exists, err := p.Read(name)
	switch {
	case err != nil:
		return err
	case exists && text.Decode(old) == string(content):
		return nil
	case exists && !p.isUnedited(name, old):
		p.Notes = append(p.Notes, "kept your own "+name)
		return nil
	}
	p.record.Written[name] = checksum(content)
	return p.Write(name, content, what)
}

// Uninstall plans to delete the installed files whose paths start with prefix,
// but for those that the person has edited.
func (p *Plan) Uninstall(prefix, what string) error {
	for _, name := range p.record.writtenUnder(prefix) {
		if err := p.uninstallFile(name, what); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) uninstallFile(name, what string) error {
	old, exists, err := p.Read(name)
	switch {
	case err != nil:
		return err
	case exists && p.isUnedited(name, old):
		p.Delete(name, what)
	case exists:
		p.Notes = append(p.Notes, "kept "+name+", which you have edited")
	}
	delete(p.record.Written, name)
	return nil
}

// noteEmptyFolder remembers a folder that a new file goes in and that would
// otherwise be taken for ours when the file is gone.
func (p *Plan) noteEmptyFolder(name string) {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if entries, err := os.ReadDir(p.onDisk(folder)); err == nil {
			if len(entries) == 0 && !slices.Contains(p.record.Folders, folder) {
				p.record.Folders = append(p.record.Folders, folder)
			}
			return
		}
	}
}

// Apply makes the changes.
func (p *Plan) Apply() error {
	// The record is written first and deleted last, so that whatever was done
	// before a failure can be undone.
	changes := slices.Clone(p.Changes)
	if last := len(changes) - 1; last >= 0 && changes[last].Path == p.recordFile && changes[last].Verb != Delete {
		changes = append(changes[last:], changes[:last]...)
	}
	for _, change := range changes {
		if err := p.apply(change); err != nil {
			return fmt.Errorf("%s: cannot %s it: %w", change.Path, change.Verb, err)
		}
	}
	return nil
}

func (p *Plan) apply(change Change) error {
	file := p.onDisk(change.Path)
	switch change.Verb {
	case Create:
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		return os.WriteFile(file, change.content, 0o644)
	case Update:
		// A rename would put a file in the place of a link.
		target, err := filepath.EvalSymlinks(file)
		if err != nil {
			return err
		}
		return atomic.WriteFile(target, bytes.NewReader(change.content))
	default:
		if err := os.RemoveAll(file); err != nil {
			return err
		}
		p.pruneAbove(change.Path)
		return nil
	}
}

// pruneAbove removes the folders that a deletion has emptied.
func (p *Plan) pruneAbove(name string) {
	for folder := path.Dir(name); folder != "." && !slices.Contains(p.record.Folders, folder); folder = path.Dir(folder) {
		if info, err := os.Lstat(p.onDisk(folder)); err != nil || !info.IsDir() || os.Remove(p.onDisk(folder)) != nil {
			return
		}
	}
}
