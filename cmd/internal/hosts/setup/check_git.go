package setup

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// CheckGit reports a repository that git cannot read. Without git or without a
// repository nothing is wrong, since flowgate then walks the folder itself.
func CheckGit(root string) []Finding {
	top, linked := checkoutAround(root)
	if _, err := exec.LookPath("git"); err != nil || top == "" {
		return nil
	}
	cmd := exec.Command("git", "--no-optional-locks", "status", "--porcelain=v2", "--ignore-submodules=none")
	cmd.Dir = root
	// Git's words are matched below, so they must not be translated.
	cmd.Env = append(process.WithoutRepository(cmd.Environ()), "LC_ALL=C")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	err := cmd.Run()
	if err == nil {
		return nil
	}
	said := cmp.Or(strings.TrimSpace(stderr.String()), err.Error())
	mend := "mend what git names, until `git status` works in " + root
	switch {
	case linked && strings.Contains(said, "not a git repository"):
		return nil // A copy of a worktree, far from its repository, is a plain folder.
	case strings.Contains(said, "safe.directory"):
		said, _, _ = strings.Cut(said, "\n")
		mend = "if you trust its owner, run `git config --global --add safe.directory " + shell.Quote(filepath.ToSlash(top)) +
			"` as the user that the agent runs as"
	}
	return []Finding{{Error, "git", "`git status` fails, so no flow can see what has changed:\n" + text.Indent(text.ClipMiddle(said, 600), "  "), mend}}
}

// checkoutAround finds the top of the working tree, and tells whether its .git
// only points to the repository.
func checkoutAround(dir string) (top string, linked bool) {
	for {
		if info, err := os.Stat(filepath.Join(dir, ".git")); err == nil && !info.IsDir() {
			return dir, true
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git", "HEAD")); err == nil {
			return dir, false
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}

// Ignored lists the files of a plan that git would leave out of a commit.
func (p *Plan) Ignored(root string) []string {
	args := []string{"-c", "core.quotePath=false", "check-ignore", "--"}
	for _, change := range p.Changes {
		args = append(args, change.Path)
	}
	cmd := exec.Command("git", args...)
	cmd.Dir = root
	cmd.Env = process.WithoutRepository(cmd.Environ())
	// Git fails when nothing is ignored, and outside a repository.
	out, _ := cmd.Output()
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' })
}
