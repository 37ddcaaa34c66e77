package flow

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/flowgate/flowgate/internal/yamltree"
)

// Origin is where a flow's file is kept.
type Origin string

// The origins, in the order in which a name is looked up.
const (
	FromProject Origin = "project"
	FromPack    Origin = "pack"
	FromUser    Origin = "user"
	FromBuiltin Origin = "built-in"
)

const (
	projectDir    = ".flowgate"
	flowsDir      = projectDir + "/flows"
	extension     = ".yaml"
	builtinPrefix = "<built-in>/"
)

// address names a file in a way that survives a move of the project. The path
// of a project's or a pack's file is relative to the root, unless it is absolute.
type address struct {
	origin Origin
	path   string
}

// within is the address of a file or a folder in an origin's counterpart of .flowgate.
func within(origin Origin, name string) address {
	switch origin.kind() {
	case FromProject:
		return address{origin, path.Join(projectDir, name)}
	case FromPack:
		return address{origin, path.Join(origin.pack(), name)}
	case FromUser:
		// Stored runs have the person's files by their path from the flows folder.
		return address{origin, path.Join("..", name)}
	}
	return address{origin, name}
}

func flowAddress(origin Origin, name string) address {
	return address{origin, path.Join(flowFolder(origin).path, name+extension)}
}

// input is what loading found at an address.
type input struct {
	address
	// sum is empty where there was no file.
	sum string
}

// IsPath reports whether an argument that names a flow is the path of a file.
func IsPath(name string) bool {
	return strings.HasSuffix(name, extension) || strings.HasSuffix(name, ".yml") || strings.ContainsAny(name, `/\`)
}

// addressOf takes a path as a person types it: relative to the working folder,
// or failing that to the root.
func (l *loading) addressOf(path string) address {
	full, _ := filepath.Abs(path) // with no working folder, the root is tried
	root, _ := filepath.Abs(l.Root)
	if _, err := os.Stat(full); err != nil && !filepath.IsAbs(path) {
		if _, err := os.Stat(filepath.Join(root, path)); err == nil {
			full = filepath.Join(root, path)
		}
	}
	if l.UserDir != "" && filepath.Dir(full) == filepath.Join(l.UserDir, "flows") {
		return address{FromUser, filepath.Base(full)}
	}
	for _, origin := range l.packs {
		for _, folder := range []address{flowFolder(origin), moduleFolder(origin)} {
			if filepath.Dir(full) == filepath.Join(root, folder.path) {
				return address{origin, folder.path + "/" + filepath.Base(full)}
			}
		}
	}
	if inside, err := filepath.Rel(root, full); err == nil && filepath.IsLocal(inside) {
		return address{FromProject, filepath.ToSlash(inside)}
	}
	return address{FromProject, full}
}

// label is how messages name a file.
func (l Loader) label(a address) string {
	switch a.origin {
	case FromUser:
		return filepath.Join(l.UserDir, "flows", a.path)
	case FromBuiltin:
		return builtinPrefix + a.path
	}
	return a.path
}

// onDisk is the path of a file that is not built in.
func (l Loader) onDisk(a address) string {
	if a.origin == FromUser || filepath.IsAbs(a.path) {
		return l.label(a)
	}
	return filepath.Join(l.Root, a.path)
}

// open is the one way to a file or a folder. It returns fs.ErrNotExist for an
// origin that the Loader lacks.
func (l Loader) open(a address) (fs.File, error) {
	switch {
	case a.origin == FromBuiltin && l.Builtin != nil:
		return l.Builtin.Open(a.path)
	case a.origin == FromBuiltin, a.origin == FromUser && l.UserDir == "":
		return nil, fs.ErrNotExist
	case l.Committed != nil && (a.origin == FromUser || a.path == localConfigFile):
		return nil, fs.ErrNotExist
	case l.Committed != nil:
		return l.Committed.Open(a.path)
	}
	path := l.onDisk(a)
	// Opening a named pipe would hang a hook.
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, syscall.ENOTDIR):
		return nil, fs.ErrNotExist
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() && !info.IsDir():
		return nil, errors.New("it is not a regular file")
	}
	return os.Open(path)
}

// read stops just past the limit on a file's size, which the parser then reports.
func (l Loader) read(a address) ([]byte, error) {
	var data []byte
	file, err := l.open(a)
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, yamltree.MaxBytes+1))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", l.label(a), err)
	}
	return data, nil
}

func sumOf(data []byte, err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	hash := fnv.New128a()
	hash.Write(data)
	return string(hash.Sum(nil))
}

// Stale reports whether loading the program anew would read other bytes: a
// file that it came from has changed, or a new one takes precedence.
func (l Loader) Stale(p *Program) bool {
	return p.Root == RulesName && l.Untrusted != slices.Contains(p.inputs, untrustedMark) || slices.ContainsFunc(p.inputs, l.differs)
}

// Edited is Stale for the person's files alone, which an upgrade does not change.
func (l Loader) Edited(p *Program) bool {
	return slices.ContainsFunc(p.inputs, func(in input) bool { return in.origin != FromBuiltin && l.differs(in) })
}

func (l Loader) differs(in input) bool { return sumOf(l.read(in.address)) != in.sum }

func flowFolder(origin Origin) address {
	if origin == FromUser || origin == FromBuiltin {
		return address{origin, "."}
	}
	return within(origin, "flows")
}

// fileNames lists the files of a folder.
func (l Loader) fileNames(folder address) []string {
	file, err := l.open(folder)
	if err != nil {
		return nil
	}
	defer file.Close()
	var names []string
	if dir, ok := file.(fs.ReadDirFile); ok {
		entries, _ := dir.ReadDir(-1) // what could be listed is still worth showing
		for _, entry := range entries {
			if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				names = append(names, entry.Name())
			}
		}
	}
	slices.Sort(names)
	return names
}

// namesIn lists, sorted, the YAML files in a folder of each origin, without their ending.
func (l *loading) namesIn(folder func(Origin) address) []string {
	var names []string
	for _, origin := range l.origins() {
		for _, file := range l.fileNames(folder(origin)) {
			if name, ok := strings.CutSuffix(file, extension); ok {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Names lists, sorted, the flows that can be loaded by name.
func (l Loader) Names() []string { return l.beginWith().flowNames() }

func (l *loading) flowNames() []string { return l.namesIn(flowFolder) }
