package runner

import (
	"io/fs"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
)

// dryRun is the World of a dry run: the real project, with what actions write
// kept in memory and their shell lines taken to succeed.
type dryRun struct {
	*workspace.Workspace
	// written holds nil for a file that was removed.
	written map[string][]byte
	when    time.Time
}

func newDryRun(actual *workspace.Workspace) *dryRun {
	return &dryRun{Workspace: actual, written: map[string][]byte{}}
}

func (d *dryRun) WriteFile(path string, data []byte) error {
	return d.change("write", path, append([]byte{}, data...))
}

func (d *dryRun) RemoveFile(path string) error { return d.change("remove", path, nil) }

func (d *dryRun) change(verb, path string, data []byte) error {
	if _, err := d.Changeable(verb, path); err != nil {
		return err
	}
	d.written[glob.Clean(path)], d.when = data, d.Now()
	return nil
}

func (d *dryRun) Run(string) (world.CommandResult, error) {
	return world.CommandResult{OK: true}, nil
}

func (d *dryRun) ReadFile(path string) ([]byte, error) {
	if data, ok := d.written[glob.Clean(path)]; ok && data == nil {
		return nil, fs.ErrNotExist
	} else if ok {
		return data, nil
	}
	return d.Workspace.ReadFile(path)
}

func (d *dryRun) Stat(path string) world.FileInfo {
	if data, ok := d.written[glob.Clean(path)]; ok {
		return world.FileInfo{Exists: data != nil, Modified: d.when}
	}
	return d.Workspace.Stat(path)
}

func (d *dryRun) Glob(pattern string) ([]string, error) {
	paths, err := d.Workspace.Glob(pattern)
	for path := range d.written {
		if glob.Match(pattern, path) {
			paths = append(paths, path)
		}
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !d.Stat(path).Exists })
	slices.Sort(paths)
	return slices.Compact(paths), err
}
