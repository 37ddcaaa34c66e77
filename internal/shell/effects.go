package shell

import (
	"path"
	"slices"
	"strings"
)

// Effect is what a call may do to files beyond those in Line.Writes.
type Effect int

// The values of Effect.
const (
	// NoEffect changes no other file.
	NoEffect Effect = iota
	// GitEffect is a git command that may commit, or fill the working tree from commits.
	GitEffect
	// AnyEffect may change any file.
	AnyEffect
)

// Effect errs towards AnyEffect, which only makes a call's time count as the agent's.
func (c Call) Effect() Effect {
	program := c.Program()
	switch {
	case c.Plumbing, c.Launches && program == "rtk":
		return NoEffect
	case strings.Contains(c.Words[0], "/") && program != "flowgate" && !among(path.Dir(c.Words[0]), "/bin /usr/bin /usr/local/bin /opt/homebrew/bin"):
		// A project's own script/test is not the system's test.
	case slices.ContainsFunc(c.Words, func(word string) bool { return strings.HasPrefix(word, "--output") }):
	case program == "git":
		return c.gitEffect()
	case program == "gh" && (c.Matches("gh pr checkout") || c.Matches("gh pr merge") || c.Matches("gh repo sync")):
		return GitEffect
	case program == "gh":
		if operands := c.Operands(); len(operands) > 1 && among(operands[1], "view list status diff checks watch create comment") {
			return NoEffect
		}
	case program == "find":
		if !slices.ContainsFunc(c.Words, func(word string) bool {
			return among(word, "-delete -exec -execdir -ok -okdir -fls -fprint -fprint0 -fprintf")
		}) {
			return NoEffect
		}
	case program == "sed":
		if !c.arguments().has("-i --in-place") {
			return NoEffect
		}
	case among(program, "flowgate ls cat head tail grep egrep fgrep rg wc echo printf pwd which type test [ stat file du df diff cmp "+
		"cut tr jq nl date sleep basename dirname realpath readlink printenv ps whoami uname mkdir export"):
		return NoEffect
	}
	return AnyEffect
}

func (c Call) gitEffect() Effect {
	operands := c.Operands()
	switch {
	case len(operands) == 0,
		among(operands[0], "status diff log show blame grep add branch tag remote fetch push config describe shortlog reflog "+
			"rev-parse rev-list ls-files ls-tree ls-remote cat-file merge-base for-each-ref show-ref check-ignore"):
		return NoEffect
	case among(operands[0], "commit pull merge rebase checkout switch stash reset restore cherry-pick revert am apply rm mv clean worktree bisect"):
		return GitEffect
	}
	return AnyEffect
}

// Folders lists the folders that a call runs in or is pointed at, as in Line.Writes.
func (c Call) Folders() []string {
	var folders []string
	if !c.dir.unknown && c.dir.text != "" {
		folders = append(folders, c.dir.text)
	}
	from := scope{findings: new(findings), dir: c.dir}
	for _, text := range c.Words[min(1, len(c.Words)):] {
		if strings.Contains(text, "/") && !strings.ContainsAny(text, " \n$") {
			folders = append(folders, from.resolve(word{text: text}).text)
		}
	}
	return folders
}
