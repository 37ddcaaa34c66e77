package shell

import (
	"path"
	"slices"
	"strings"
)

// unknownText stands for a value that only a run could tell.
const unknownText = "${…}"

// PreviousBranch is a Call's Branch after a switch to the one that was checked out before.
const PreviousBranch = "@{-1}"

// Workplace gives the folder in which a call works, as in Line.Writes, or "" if only a run could tell.
func (c Call) Workplace() string {
	if dir := c.workplace().dir; !dir.unknown || strings.Contains(dir.text, freshName) {
		return dir.text
	}
	return ""
}

// branchSwitch is a change of branch, by a call in a folder.
type branchSwitch struct{ dir, branch string }

// branchIn gives the branch that the line has switched to so far. A folder
// below another, or any two below the first, are taken for one repository.
func (f *findings) branchIn(dir string) (branch string, switched bool) {
	isBelowStart := func(dir string) bool { return !isRooted(dir) && !strings.HasPrefix(dir, "..") }
	for _, s := range slices.Backward(f.switches[max(0, len(f.switches)-maxRereads):]) {
		if isBelowStart(s.dir) && isBelowStart(dir) || strings.HasPrefix(dir+"/", s.dir+"/") || strings.HasPrefix(s.dir+"/", dir+"/") {
			return s.branch, true
		}
	}
	return "", false
}

func (s *scope) switchTo(branch string) {
	s.switches = append(s.switches, branchSwitch{s.dir.text, branch})
}

// checkout follows a `git checkout` or `git switch` that changes the branch.
func (s *scope) checkout(command string, args arguments) {
	if created := args.values("-b -B -c -C --create --force-create --orphan"); len(created) > 0 {
		s.switchTo(created[0].text)
		return
	}
	if args.has("-d --detach") {
		s.switchTo("")
		return
	}
	if len(args.operands) != 1 || command == "checkout" && (args.beforeDashes == 0 || args.has("-p --patch --ours --theirs") || s.isPath(args.operands[0])) {
		return
	}
	switch name := args.operands[0].text; {
	case name == "HEAD" || name == "@":
	case (name == "-" || name == "@{-1}") && len(s.switches) == 0:
		s.switchTo(PreviousBranch)
	case name == "-" || strings.HasPrefix(name, "@{"):
		s.switchTo(unknownText)
	case args.has("-t --track"):
		s.switchTo(name[strings.Index(name, "/")+1:])
	case strings.ContainsAny(name, "~^") || strings.HasPrefix(name, "origin/") || len(name) >= 7 && strings.Trim(name, "0123456789abcdef") == "":
		s.switchTo("")
	default:
		s.switchTo(name)
	}
}

// isPath tells `git checkout FILE` from `git checkout BRANCH`. A file that was
// deleted is known only by its extension.
func (s *scope) isPath(name word) bool {
	extension := strings.TrimPrefix(path.Ext(name.text), ".")
	if strings.ContainsAny(name.text, "*?[:") || strings.HasPrefix(name.text, ".") || strings.HasSuffix(name.text, "/") ||
		extension != "" && extension != "x" && !strings.ContainsAny(extension, "0123456789-_") {
		return true
	}
	return s.look(name).Exists
}
