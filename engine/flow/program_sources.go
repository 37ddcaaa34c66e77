package flow

import (
	"path/filepath"
	"slices"
)

// Sources lists the files and folders that define the program, or would if they
// were there. Links are followed. A path inside the project is relative to its
// root, and any other is absolute; both have forward slashes.
func (p *Program) Sources() []string { return p.sources }

// sources gives what Program.Sources reports.
func (l *loading) sources() []string {
	places := slices.Concat(l.configFiles(), l.stacked("rules.yaml"))
	for _, origin := range l.origins() {
		if origin == FromBuiltin {
			continue
		}
		for _, folder := range []address{flowFolder(origin), moduleFolder(origin)} {
			places = append(places, folder)
			// A file in the folder may be a link that leads out of it.
			for _, name := range l.fileNames(folder) {
				places = append(places, address{origin, folder.path + "/" + name})
			}
		}
	}
	for _, in := range l.inputs {
		if in.sum != "" {
			places = append(places, in.address)
		}
	}
	root := realPath(l.Root)
	var paths []string
	for _, a := range places {
		if a.origin == FromBuiltin || a.origin == FromUser && l.UserDir == "" {
			continue
		}
		path := realPath(l.onDisk(a))
		if inside, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(inside) {
			path = inside
		}
		if !slices.Contains(paths, filepath.ToSlash(filepath.Dir(path))) {
			paths = append(paths, filepath.ToSlash(path))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// realPath follows the links in as much of a path as exists.
func realPath(path string) string {
	path, _ = filepath.Abs(path) // with no working folder nothing could be read
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}
