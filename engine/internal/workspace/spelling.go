package workspace

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// windowsPath spells a path as Windows itself does: with a drive, and without
// what Windows ignores. dir is the current folder, and temp the temporary one.
func windowsPath(name, dir, temp string) string {
	name, dir = strings.ReplaceAll(name, `\`, "/"), strings.ReplaceAll(dir, `\`, "/")
	if rest, ok := strings.CutPrefix(name, "//?/UNC/"); ok {
		name = "//" + rest
	}
	for _, prefix := range []string{"//?/", "//./"} {
		name = strings.TrimPrefix(name, prefix)
	}
	// Git Bash, WSL and Cygwin each have a folder for a drive.
	for _, drives := range []string{"/", "/mnt/", "/cygdrive/"} {
		if rest, ok := strings.CutPrefix(name+"/", drives); ok && len(rest) > 1 && rest[1] == '/' && isDrive(rest[:1]+":") {
			name = strings.ToUpper(rest[:1]) + ":" + rest[1:]
		}
	}
	switch {
	case strings.HasPrefix(name+"/", "/tmp/"):
		name = strings.ReplaceAll(temp, `\`, "/") + name[len("/tmp"):]
	case strings.HasPrefix(name, "//"), isDrive(name) && strings.HasPrefix(name[2:], "/"):
	case strings.HasPrefix(name, "/") && isDrive(dir):
		name = dir[:2] + name
	case strings.HasPrefix(name, "/"):
		name = "C:" + name
	case isDrive(name) && isDrive(dir) && strings.EqualFold(name[:2], dir[:2]):
		name = dir + "/" + name[2:]
	case isDrive(name):
		name = name[:2] + "/" + name[2:]
	default:
		name = dir + "/" + name
	}
	parts := strings.Split(name, "/")
	for i, part := range parts[1:] {
		// After a colon comes the name of a stream within the file.
		part, _, _ = strings.Cut(part, ":")
		if trimmed := strings.TrimRight(part, ". "); trimmed != "" {
			parts[i+1] = trimmed
		}
	}
	return strings.Join(parts, `\`)
}

func isDrive(name string) bool {
	return len(name) > 1 && name[1] == ':' && 'a' <= name[0]|' ' && name[0]|' ' <= 'z'
}

// mayIgnoreCase reports whether a folder's files may answer to other spellings.
// Under WSL those of Windows do.
func mayIgnoreCase(dir string) bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || strings.HasPrefix(dir, "/mnt/") && strings.Index(dir[len("/mnt/"):], "/") == 1
}

// storedWithin is within for a path that may be spelled otherwise than on the disk.
func storedWithin(dir, name string) (string, bool) {
	relative, ok := within(dir, name)
	if !ok {
		// Its way to the folder may differ in case, or by a short name such as PROGRA~1.
		folder, err := os.Stat(dir)
		for above := name; err == nil && !ok && above != filepath.Dir(above); above = filepath.Dir(above) {
			if other, err := os.Stat(above); err == nil && os.SameFile(folder, other) {
				relative, ok = within(above, name)
			}
		}
	}
	if !ok {
		return "", false
	}
	return asStored(os.DirFS(dir), relative), true
}

// asStored gives each part of a path that exists the name that its folder lists.
func asStored(files fs.FS, name string) string {
	stored := "."
	parts := strings.Split(name, "/")
	for i, part := range parts {
		given, err := fs.Stat(files, path.Join(stored, part))
		if err != nil {
			return path.Join(stored, path.Join(parts[i:]...))
		}
		entries, _ := fs.ReadDir(files, stored)
		at := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == part })
		if at < 0 {
			at = slices.IndexFunc(entries, func(entry fs.DirEntry) bool {
				if !strings.Contains(part, "~") {
					return strings.EqualFold(entry.Name(), part)
				}
				listed, err := fs.Stat(files, path.Join(stored, entry.Name()))
				return strings.EqualFold(entry.Name(), part) || err == nil && os.SameFile(given, listed)
			})
		}
		if at >= 0 {
			part = entries[at].Name()
		}
		stored = path.Join(stored, part)
	}
	return stored
}

// withOwnNames spells flowgate's own files as flowgate does. That holds on any
// system, and before they exist: a container may have a case-blind folder mounted.
func withOwnNames(name string) string {
	const folder = ".flowgate"
	first, rest, _ := strings.Cut(name, "/")
	if !strings.EqualFold(first, folder) {
		return name
	}
	second, below, _ := strings.Cut(rest, "/")
	if lower := strings.ToLower(second); slices.Contains([]string{"state", "flows", "modules", "rules.yaml", "config.yaml", "config.local.yaml"}, lower) {
		second = lower
	}
	return path.Join(folder, second, below)
}
