package tree

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

// locate tells whether git can speak for a folder, and the folder's path from
// the top of the working tree, with a final slash.
func locate(dir string) (prefix string, inGit bool, err error) {
	checkout, found := gitdir.CheckoutOf(dir)
	if _, missing := exec.LookPath("git"); !found || missing != nil {
		return "", false, nil //nolint:nilerr // Without the program, the folder is walked.
	}
	if checkout.Top == dir {
		return "", true, nil
	}
	relative, err := filepath.Rel(checkout.Top, dir)
	if err != nil {
		return "", false, err
	}
	// A repository that ignores the whole project would never see a change.
	prefix = filepath.ToSlash(relative)
	ignored, err := ignoredAmong(checkout.Top, []string{prefix})
	return prefix + "/", len(ignored) == 0, err
}

// NotIgnored returns the paths that git does not ignore.
func NotIgnored(dir string, paths []string) ([]string, error) {
	if len(paths) == 0 || !MayBeIgnored(dir, paths) {
		return paths, nil
	}
	if _, inGit, err := locate(dir); err != nil || !inGit {
		return paths, err
	}
	// Git refuses to answer for a path in a submodule, which then counts as work.
	ignored, _ := ignoredAmong(dir, paths)
	return slices.DeleteFunc(paths, func(path string) bool { return slices.Contains(ignored, path) }), nil
}

func ignoredAmong(dir string, paths []string) ([]string, error) {
	// "./" keeps a leading colon from being read as pathspec magic.
	out, err := git(dir, "./"+strings.Join(paths, "\x00./")+"\x00", "check-ignore", "-z", "--stdin")
	if saidNo(err) {
		return nil, nil
	}
	ignored := records(out)
	for i, path := range ignored {
		ignored[i] = strings.TrimPrefix(path, "./")
	}
	return ignored, err
}

// git runs a command that only reads, and never takes the index's lock.
func git(dir, stdin string, args ...string) (string, error) { return gitWith(nil, dir, stdin, args...) }

func gitWith(env []string, dir, stdin string, args ...string) (string, error) {
	return runGit(slices.Concat(env, restraintIn(dir)), dir, stdin, args...)
}

func runGit(env []string, dir, stdin string, args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"--no-optional-locks"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(process.WithoutRepository(cmd.Environ()), env...)
	if stdin != "" {
		cmd.Stdin = strings.NewReader(stdin)
	}
	var stdout strings.Builder
	var stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("git %s failed in %s (%w): %s", args[0], dir, err, text.Line(stderr.String(), 400))
	}
	return stdout.String(), nil
}

// saidNo reports whether git answered a question with exit code 1.
func saidNo(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}

func records(out string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
}
