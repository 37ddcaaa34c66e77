package runner

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
)

// pretence is the World of a dry run: the real project, with what actions write
// kept in memory and their shell lines taken to succeed.
type pretence struct {
	world.World
	// written holds nil for a file that was removed.
	written map[string][]byte
	when    time.Time
}

func newPretence(actual world.World) *pretence {
	return &pretence{World: actual, written: map[string][]byte{}}
}

func (p *pretence) WriteFile(path string, data []byte) error {
	return p.change(path, append([]byte{}, data...))
}

func (p *pretence) RemoveFile(path string) error { return p.change(path, nil) }

func (p *pretence) change(path string, data []byte) error {
	if !filepath.IsLocal(path) || world.IsState(glob.Clean(path)) {
		return fmt.Errorf("%s is not a file of the project", path)
	}
	p.written[glob.Clean(path)], p.when = data, p.Now()
	return nil
}

func (p *pretence) Run(string) (world.CommandResult, error) {
	return world.CommandResult{OK: true}, nil
}

func (p *pretence) ReadFile(path string) ([]byte, error) {
	if data, ok := p.written[glob.Clean(path)]; ok && data == nil {
		return nil, fs.ErrNotExist
	} else if ok {
		return data, nil
	}
	return p.World.ReadFile(path)
}

func (p *pretence) Stat(path string) world.FileInfo {
	if data, ok := p.written[glob.Clean(path)]; ok {
		return world.FileInfo{Exists: data != nil, Modified: p.when}
	}
	return p.World.Stat(path)
}

func (p *pretence) Glob(pattern string) ([]string, error) {
	paths, err := p.World.Glob(pattern)
	for path := range p.written {
		if glob.Match(pattern, path) {
			paths = append(paths, path)
		}
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !p.Stat(path).Exists })
	slices.Sort(paths)
	return slices.Compact(paths), err
}
