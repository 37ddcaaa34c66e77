package tree

import (
	"strings"

	"github.com/flowgate/flowgate/engine/world"
)

// Commits lists, oldest first, the commits that HEAD has and a State had not.
// Their Type and Scope are left to the caller.
func Commits(dir string, since State) ([]world.Commit, error) {
	commits := []world.Commit{}
	if _, inGit, err := locate(dir); err != nil || !inGit {
		return commits, err
	}
	head, err := git(dir, "", "rev-parse", "--quiet", "--verify", "HEAD")
	if head = strings.TrimSpace(head); saidNo(err) || err == nil && head == since.head {
		return commits, nil
	}
	if err != nil {
		return nil, err
	}
	if since.head != "" {
		head = since.head + ".." + head
	}
	// No path begins with a slash, so one marks each commit's own record.
	out, err := git(dir, "", "log", "--reverse", "--topo-order", "-z", "--name-only", "--no-renames", "--relative", "--root",
		"--no-show-signature", "--no-color", "--encoding=UTF-8", "--format=/%H %s", head, "--")
	first := false
	for _, record := range records(out) {
		if header, ok := strings.CutPrefix(record, "/"); ok {
			sha, subject, _ := strings.Cut(header, " ")
			commits, first = append(commits, world.Commit{SHA: sha, Subject: subject, Files: []string{}}), true
		} else if len(commits) > 0 {
			if first {
				record, first = strings.TrimPrefix(record, "\n"), false
			}
			last := &commits[len(commits)-1]
			last.Files = append(last.Files, record)
		}
	}
	return commits, err
}
