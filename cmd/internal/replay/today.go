package replay

import (
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/engine/world"
)

// today is the project as it is now. It stands in for every file that a session did not change.
type today struct {
	runner.ProjectFiles
	stats   map[string]world.FileInfo
	globs   map[string][]string
	ignores map[string]bool
}

func (t *today) Stat(path string) world.FileInfo {
	return remembered(&t.stats, path, t.ProjectFiles.Stat)
}

func (t *today) Ignores(path string) bool {
	return remembered(&t.ignores, path, t.ProjectFiles.Ignores)
}

func (t *today) Glob(pattern string) (paths []string, err error) {
	const mostKept = 64
	if paths, known := t.globs[pattern]; known {
		return paths, nil
	}
	if t.globs == nil || len(t.globs) == mostKept {
		t.globs = map[string][]string{}
	}
	if paths, err = t.ProjectFiles.Glob(pattern); err == nil {
		t.globs[pattern] = paths
	}
	return paths, err
}

func remembered[V any](answers *map[string]V, path string, ask func(string) V) V {
	const mostKept = 1 << 14
	answer, known := (*answers)[path]
	if !known {
		if *answers == nil || len(*answers) == mostKept {
			*answers = map[string]V{}
		}
		answer = ask(path)
		(*answers)[path] = answer
	}
	return answer
}
