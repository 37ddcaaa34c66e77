package tree

import (
	"io/fs"
	"os"
	"slices"
	"strings"
)

// Show reads a file as a commit has it. A file of an inner repository is read
// from that one's commit in a State, or else from its HEAD.
func (s *Scan) Show(at State, path string) ([]byte, error) {
	for dir, inner := range s.nested {
		if below, ok := strings.CutPrefix(path, dir+"/"); ok {
			state, recorded := at.nested[dir]
			if !recorded {
				state = inner.Committed()
			}
			return inner.Show(state, below)
		}
	}
	if at.head == "" {
		return nil, fs.ErrNotExist
	}
	object := at.head + ":" + s.prefix + path
	if hasLineBreak(path) {
		// The question is one line, so such a file is asked for by its id.
		id, err := git(s.dir, "", "rev-parse", "--quiet", "--verify", object)
		if saidNo(err) {
			err = fs.ErrNotExist
		}
		if object = strings.TrimSpace(id); err != nil {
			return nil, err
		}
	}
	out, err := git(s.dir, object+"\n", "cat-file", "--batch=%(objecttype)")
	content, isFile := strings.CutPrefix(out, "blob\n")
	if err == nil && !isFile {
		err = fs.ErrNotExist
	}
	return []byte(strings.TrimSuffix(content, "\n")), err
}

// Differing gives those of some paths whose content is not the same in two States.
func (s *Scan) Differing(a, b State, paths []string) ([]string, error) {
	fromA, err := s.movesSince(a.head)
	if err != nil {
		return nil, err
	}
	fromB, err := s.movesSince(b.head)
	idIn := func(state State, moves map[string]move, path string) string {
		if id, recorded := state.Recorded(path); recorded {
			return id
		}
		if moved, ok := moves[path]; ok {
			return moved.from
		}
		if entry, listed := s.listed[path]; listed {
			return entry.committed
		}
		return s.ContentID(path)
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return idIn(a, fromA, path) == idIn(b, fromB, path) }), err
}

// Executables lists, sorted, the files that differ from HEAD and can be run.
// With the State of the same moment it tells the mode of every file.
func (s *Scan) Executables() []string {
	var paths []string
	for path := range s.listed {
		if executable, _ := s.isExecutable(path); executable {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

func (s *Scan) isExecutable(path string) (executable, isFile bool) {
	info, err := os.Lstat(s.abs(path))
	isFile = err == nil && info.Mode().IsRegular()
	return isFile && info.Mode()&0o100 != 0, isFile
}

// ModesSince lists the files that have become executable, or ceased to be,
// since a State and its Executables.
func (s *Scan) ModesSince(old State, executables []string) ([]string, error) {
	moves, err := s.movesSince(old.head)
	was := map[string]bool{}
	for path, entry := range s.listed {
		if entry.committed != "" {
			was[path] = entry.executable
		}
	}
	for path, moved := range moves {
		was[path] = moved.wasExecutable
	}
	for path := range old.files {
		_, was[path] = slices.BinarySearch(executables, path)
	}
	var changed []string
	for path, before := range was {
		if now, isFile := s.isExecutable(path); isFile && now != before {
			changed = append(changed, path)
		}
	}
	slices.Sort(changed)
	return changed, err
}
