package tree

import (
	"path/filepath"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/gitdir"
)

// Uncommitted asks git about a folder of any repository, and gives absolute
// paths. Outside a repository there is nothing.
func Uncommitted(dir string, pathspecs []string, withIgnored bool) ([]world.UncommittedFile, error) {
	checkout, found := gitdir.CheckoutOf(dir)
	if !found {
		return nil, nil
	}
	args := []string{"status", "--porcelain", "-z", "-uall", "--no-renames"}
	if withIgnored {
		args = append(args, "--ignored=matching")
	}
	out, err := git(dir, "", append(append(args, "--"), pathspecs...)...)
	var files []world.UncommittedFile
	for _, record := range records(out) {
		if len(record) < len("XY p") {
			continue
		}
		file := world.UncommittedFile{Path: filepath.Join(checkout.Top, record[len("XY "):]), Untracked: record[0] == '?', Ignored: record[0] == '!'}
		if !file.Untracked && !file.Ignored {
			file.Staged, file.Unstaged = record[0] != ' ', record[1] != ' '
		}
		files = append(files, file)
	}
	return files, err
}
