package shell

import (
	"slices"
)

// Discard is what a git command throws away that no commit holds.
type Discard struct {
	// Folder is where it runs, as in Line.Writes, or "" if only a run could tell.
	Folder string
	// Pathspecs narrow it. With none it covers the whole repository.
	Pathspecs []string
	// These are the kinds of change that it throws away.
	Unstaged, Staged, Untracked, Ignored bool
	// ResetTo is the commit that it moves the branch to, if it names one.
	ResetTo string
}

// Discard describes a call of git that overwrites or deletes uncommitted work.
func (c Call) Discard() (d Discard, discards bool) {
	top := grammarOf("git").read(c.args)
	if c.Program() != "git" || len(top.operands) == 0 {
		return d, false
	}
	command := top.operands[0].text
	args := grammarOf("git " + command).read(top.operands[1:])
	paths, forced := args.operands, args.has("-f --force --discard-changes")
	switch command {
	case "reset":
		d.Unstaged, d.Staged, paths = args.has("--hard"), args.has("--hard"), nil
		if len(args.operands) > 0 && !among(args.operands[0].text, "HEAD @") {
			d.ResetTo = args.operands[0].text
		}
	case "switch":
		d.Unstaged, d.Staged, paths = forced, forced, nil
	case "checkout":
		d, paths = checkoutDiscard(args)
	case "restore":
		d.Unstaged = !args.has("-S --staged") || args.has("-W --worktree")
		d.Staged = d.Unstaged && args.has("-S --staged")
	case "rm":
		d.Unstaged = forced && !args.has("--cached -n --dry-run")
		d.Staged = d.Unstaged
	case "clean":
		if !args.has("-n --dry-run") {
			d.Untracked, d.Ignored = !args.has("-X"), args.has("-x -X")
		}
		if len(paths) == 0 {
			paths = []word{{text: "."}}
		}
	}
	if !slices.ContainsFunc(paths, func(w word) bool { return w.unknown }) {
		d.Pathspecs = texts(paths)
	}
	if !top.has("--git-dir --work-tree") {
		d.Folder = c.Workplace()
	}
	// To take one side of a conflict loses nothing that a commit lacks.
	return d, (d.Unstaged || d.Untracked || d.Ignored) && !args.has("--ours --theirs")
}

// checkoutDiscard takes an operand that may be a commit or a path for a path,
// since a branch's name then matches no file.
func checkoutDiscard(args arguments) (Discard, []word) {
	switch paths := args.operands; {
	case args.beforeDashes >= 0 && args.beforeDashes < len(paths):
		return Discard{Unstaged: true, Staged: args.beforeDashes > 0}, paths[args.beforeDashes:]
	case len(paths) > 1 || len(paths) == 1 && paths[0].text == ".":
		return Discard{Unstaged: true, Staged: len(paths) > 1}, paths
	case args.has("-f --force --pathspec-from-file"):
		return Discard{Unstaged: true, Staged: true}, nil
	default:
		return Discard{Unstaged: len(paths) == 1 && !paths[0].unknown && !args.has("-b -B --orphan -t --track --detach")}, paths
	}
}
