package flow

import (
	"errors"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"
)

// releasedDir is the folder of Loader.Builtin that keeps the built-ins of each
// earlier release, in folders numbered from 1.
const releasedDir = "released/"

func releasePath(release int, file string) string {
	return path.Join(releasedDir+strconv.Itoa(release), file)
}

// releases lists the frozen releases, the newest first.
func (l Loader) releases() []int {
	var releases []int
	for release := 1; l.Builtin != nil; release++ {
		if _, err := fs.Stat(l.Builtin, releasePath(release, ".")); err != nil {
			break
		}
		releases = slices.Insert(releases, 0, release)
	}
	return releases
}

// releaseFS holds the built-ins as they were in one release: its own, and those
// of the releases before it.
type releaseFS struct {
	all     fs.FS
	release int
}

func (r releaseFS) Open(name string) (fs.File, error) {
	rest, frozen := strings.CutPrefix(name, releasedDir)
	if !frozen {
		return r.all.Open(releasePath(r.release, name))
	}
	folder, _, _ := strings.Cut(rest, "/")
	if release, err := strconv.Atoi(folder); err != nil || release >= r.release {
		return nil, fs.ErrNotExist
	}
	return r.all.Open(name)
}

// history yields the Loader itself, and then one for each earlier release.
func (l Loader) history(yield func(Loader) bool) {
	if !yield(l) {
		return
	}
	for _, release := range l.releases() {
		earlier := l
		if earlier.Builtin = (releaseFS{l.Builtin, release}); !yield(earlier) {
			return
		}
	}
}

// withBuiltinsOf finds the built-ins that a program was loaded from.
func (l Loader) withBuiltinsOf(p *Program) (Loader, error) {
	for loader := range l.history {
		if !slices.ContainsFunc(p.inputs, func(in input) bool { return in.origin == FromBuiltin && loader.differs(in) }) {
			return loader, nil
		}
	}
	return l, errors.New("the run began with built-in flows that this flowgate does not have; the edit will apply to the next run")
}

// Pins yields every form in which this release or an earlier one could have
// stored a flow whose files are as they now are, the newest first. It is for
// making a run's lost pin again.
func (l Loader) Pins(name string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for loader := range l.history {
			for version := byte(pinVersion); version > 0; version-- {
				loader.asFirstRelease = version == 1
				if program, err := loader.Load(name); err == nil && !yield(program.encode(version)) {
					return
				}
			}
		}
	}
}
