package guards

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// loss is a command that would destroy something not known to be the agent's own.
type loss struct {
	Text string `expr:"text" json:"text"`
	// Paths is empty when it cannot be told what would go, or when commits would.
	Paths []string `expr:"paths" json:"paths"`
	// Ignored is set when git ignores all of the paths.
	Ignored bool `expr:"ignored" json:"ignored"`
}

// ofLosses makes a function of a shell line and the globs of scratch paths. What
// cannot be found out counts as a loss, since a policy with an error judges nothing.
func ofLosses(name string, judge func(stakes, shell.Call) (loss, bool)) flow.Function {
	return flow.Function{
		Name: name, Needs: flow.NeedsWork, Signatures: []any{new(func(string, ...any) []loss)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			line, globs, err := lineAndTexts(scope, name, args)
			losses := []loss{}
			for _, call := range line.Calls {
				if found, loses := judge(stakes{scope, globs}, call); loses {
					found.Text, found.Paths = call.String(), orEmpty(found.Paths)
					for i, path := range found.Paths {
						found.Paths[i] = text.Line(path, mostPathBytes)
					}
					losses = append(losses, found)
				}
			}
			return losses, err
		},
	}
}

const mostPathBytes = 1024

// stakes tells what the agent may destroy from what it may not.
type stakes struct {
	flow.Scope
	scratch []string
}

// discarded judges a git command that throws away uncommitted work.
func (s stakes) discarded(call shell.Call) (loss, bool) {
	discard, discards := call.Discard()
	isRemoval := call.Program() == "rm" && call.Deleted() == nil
	if isRemoval {
		inProject := slices.DeleteFunc(call.Paths(), func(path string) bool {
			located, inside := s.locate(path)
			return !inside || glob.MatchAny(s.scratch, located)
		})
		discard = shell.Discard{Folder: ".", Pathspecs: inProject, Unstaged: true, Staged: true, Untracked: true}
		discards = len(inProject) > 0
	}
	if !discards {
		return loss{}, false
	}
	if discard.Folder == "" {
		return loss{}, true
	}
	if folder, inside := s.locate(discard.Folder); !inside && s.isScratchOutside(folder) {
		return loss{}, false
	}
	files, err := s.World().Uncommitted(shell.ExpandHome(discard.Folder, s.World().Env), discard.Pathspecs, discard.Ignored)
	found := loss{Ignored: true}
	for _, file := range files {
		isJunk := !isRooted(file.Path) && glob.MatchAny(s.scratch, file.Path)
		if discard.Unstaged && file.Unstaged || discard.Staged && file.Staged ||
			!isJunk && (discard.Untracked && file.Untracked || discard.Ignored && file.Ignored) {
			found.Paths, found.Ignored = append(found.Paths, file.Path), found.Ignored && file.Ignored
		}
	}
	if found.Paths = s.notOwn(found.Paths); isRemoval && len(found.Paths) > 0 {
		// To clear up what its own script has made is routine, and the files are named.
		work, _ := s.Authorship("")
		found.Paths = slices.DeleteFunc(found.Paths, func(path string) bool {
			return slices.ContainsFunc(work.Files, func(file world.AuthoredFile) bool { return file.Path == path && !file.Shared })
		})
	}
	found.Ignored = found.Ignored && len(found.Paths) > 0
	return found, err != nil && !isRemoval || len(found.Paths) > 0 || discard.ResetTo != "" && !s.dropsOwnCommits(discard)
}

// dropsOwnCommits reports whether a reset only takes back commits that the agent has made.
func (s stakes) dropsOwnCommits(discard shell.Discard) bool {
	back, ok := strings.CutPrefix(discard.ResetTo, "HEAD")
	count, err := strconv.Atoi(strings.TrimPrefix(back, "~"))
	if err != nil && strings.Trim(back, "~^") == "" {
		count = len(back)
	}
	work, _ := s.Authorship("")
	if !ok || count < 1 || work.Since == "" || discard.Folder != "." {
		return false
	}
	made, err := s.World().Commits(work.Since)
	if err != nil || count > len(made) {
		return false
	}
	// A commit of the agent's may have swept up the person's files.
	return !slices.ContainsFunc(made[len(made)-count:], func(commit world.Commit) bool {
		return !commit.Own || commit.Merge || len(s.notOwn(slices.Clone(commit.Files))) > 0
	})
}

// deleted judges a command that deletes whole folders.
func (s stakes) deleted(call shell.Call) (loss, bool) {
	found := loss{Ignored: true}
	for _, given := range call.Deleted() {
		path, inside := s.locate(given)
		if shell.IsFresh(path) || inside && glob.MatchAny(s.scratch, path) || !inside && s.isScratchOutside(path) {
			continue
		}
		var files []string
		known := false
		if inside {
			files, known = s.filesAt(path)
		}
		if files = s.notOwn(glob.Outside(files, s.scratch)); !known || len(files) > 0 {
			found.Paths, found.Ignored = append(found.Paths, path), found.Ignored && known && s.areIgnored(files)
		}
	}
	return found, len(found.Paths) > 0
}

// locate gives a path of a shell line as a project path, or else as it was
// written. One that begins with a variable may lie anywhere.
func (s stakes) locate(path string) (located string, inside bool) {
	if pattern, _ := shell.AsGlob(path); strings.HasPrefix(pattern, "$") {
		return path, false
	}
	if resolved, inside := s.World().Resolve(shell.ExpandHome(path, s.World().Env)); inside {
		return resolved, true
	}
	return path, false
}

// isScratchOutside leaves out the globs for a name in any folder: another project's dist is not the agent's.
func (s stakes) isScratchOutside(path string) bool {
	placed := slices.DeleteFunc(slices.Clone(s.scratch), func(pattern string) bool { return strings.HasPrefix(pattern, "**") })
	pattern, _ := shell.AsGlob(path)
	whole := strings.TrimRight(pattern, "/*")
	return shell.IsFresh(path) || glob.MatchAny(placed, whole) && !isTemporaryRoot(whole) && !s.holdsProject(whole)
}

func isTemporaryRoot(path string) bool {
	return slices.Contains([]string{"/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp", "$TMPDIR"}, path) ||
		strings.Contains(path, "/var/folders/") && strings.HasSuffix(path, "/T")
}

// holdsProject is for a project that itself lies in a temporary folder.
func (s stakes) holdsProject(path string) bool {
	up := ".."
	if here, inside := s.World().Resolve("."); inside && here != "." {
		up += strings.Repeat("/..", strings.Count(here, "/")+1)
	}
	above, _ := s.World().Resolve(up)
	resolved, _ := s.World().Resolve(shell.ExpandHome(path, s.World().Env))
	return strings.HasPrefix(above+"/", resolved+"/")
}

// filesAt lists the files that go with a project path. They are not known for
// the project as a whole, nor for git's folder, which no glob looks into.
func (s stakes) filesAt(path string) (files []string, known bool) {
	pattern, known := shell.AsGlob(path)
	if !known || strings.Trim(pattern, "./*") == "" || glob.Match(pattern, ".git") || slices.Contains(strings.Split(pattern, "/"), ".git") {
		return nil, false
	}
	// A search by name may well find nothing. A folder with no file may yet get some from the line.
	isSearch := pattern != path && !strings.HasSuffix(pattern, "**")
	if base := strings.LastIndex(pattern, "/") + 1; isSearch {
		pattern = pattern[:base] + anyCase(pattern[base:])
	}
	files, err := s.World().Glob(pattern)
	inner, innerErr := s.World().Glob(pattern + "/**/*")
	files = append(files, inner...)
	return files, err == nil && innerErr == nil && (isSearch || len(files) > 0)
}

// anyCase widens a name's pattern, since find may have been given -iname.
func anyCase(name string) string {
	if strings.Contains(name, "[") {
		return "*"
	}
	var pattern strings.Builder
	for _, r := range name {
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper {
			pattern.WriteString(string([]rune{'[', lower, upper, ']'}))
		} else {
			pattern.WriteRune(r)
		}
	}
	return pattern.String()
}

func (s stakes) areIgnored(files []string) bool {
	work, err := s.World().Work(files)
	return err == nil && len(work) == 0
}

// notOwn drops the files that the agent wrote by name and that hold nobody else's uncommitted lines.
func (s stakes) notOwn(paths []string) []string {
	if len(paths) == 0 {
		return nil
	}
	found, _ := s.Authorship("") // What cannot be told is not the agent's.
	own := map[string]bool{}
	for _, file := range found.Files {
		own[file.Path] = file.Named && !file.Shared
	}
	return slices.DeleteFunc(paths, func(path string) bool { return own[path] })
}

func isRooted(path string) bool {
	return strings.HasPrefix(path, "/") || strings.Index(path, ":/") == 1
}
