package engine

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/shell"
)

// toolCall is what a tool call does, beyond what its event says.
type toolCall struct {
	// commands are the simple commands of a shell line.
	commands []shell.Call
	// private and outside are written paths that are no part of the project's
	// work, and so not in event.writes.
	private []string
	outside []string
	// vague are globs and partly known paths: too unsure for event.writes, but
	// enough for a deny list.
	vague []string
	// given are the written paths as the call spells them, and id tells the
	// call from others before and after it runs.
	given []string
	id    string
	// hidden is set when the line writes a file whose name only a run could tell.
	hidden bool
	// unread says why the shell line could not be judged.
	unread error
}

// readToolCall turns the paths of a tool call, and those that its shell line
// reads and writes, into project paths.
func readToolCall(event *Event, w world.World) (call toolCall) {
	if !event.isToolCall() {
		return call
	}
	given := event.Writes
	call.id = strconv.FormatUint(uint64(digest(strings.Join(append([]string{event.Agent, event.Tool, event.Command}, given...), "\x00"))), 36)
	if event.Command != "" {
		line := shell.Dialect(event.Shell).Parse(event.Command, func(path string) shell.File {
			resolved, _ := w.Resolve(shell.ExpandHome(path, w.Env))
			info := w.Stat(resolved)
			return shell.File{Exists: info.Exists, IsDir: info.IsDir}
		})
		event.Reads, event.Edits = slices.Concat(event.Reads, line.Reads), slices.Clip(event.Edits)
		for _, edit := range line.Edits {
			if slices.Contains(line.Writes, edit.Path) {
				event.Edits = append(event.Edits, Edit(edit))
			}
		}
		call.commands, call.unread, call.hidden = line.Calls, line.Unread, line.HiddenWrites || line.Err != nil
		given = append(slices.Clip(given), line.Writes...)
		for _, path := range possiblePaths(line.PartWrites) {
			if resolved, inside := w.Resolve(shell.ExpandHome(path, w.Env)); inside {
				call.vague = append(call.vague, resolved)
			}
		}
	}
	event.Reads, event.Edits = projectReads(w, event.Reads), projectEdits(w, event.Edits)
	event.Writes, call.given = nil, possiblePaths(given)
	seen := map[string]bool{}
	for _, path := range call.given {
		resolved, inside := w.Resolve(shell.ExpandHome(path, w.Env))
		if !inside {
			call.outside = append(call.outside, filepath.ToSlash(path))
			continue
		}
		names := []string{resolved}
		if event.Command != "" && strings.ContainsAny(resolved, "*?[{") {
			// A pattern may also match folders, which Glob does not list.
			names, call.vague = expandGlob(w, resolved), append(call.vague, resolved)
		}
		for _, name := range names {
			switch {
			case seen[name]:
			case world.IsPrivate(name):
				call.private = append(call.private, name)
			default:
				event.Writes = append(event.Writes, name)
			}
			seen[name] = true
		}
	}
	return call
}

// projectReads leaves out what is not the project's, and expands globs.
func projectReads(w world.World, given []string) []string {
	var reads []string
	seen := map[string]bool{}
	for _, path := range possiblePaths(given) {
		resolved, inside := w.Resolve(shell.ExpandHome(path, w.Env))
		if !inside {
			continue
		}
		names := []string{resolved}
		if strings.ContainsAny(resolved, "*?[") {
			names = expandGlob(w, resolved)
		}
		for _, name := range names {
			if !seen[name] {
				reads, seen[name] = append(reads, name), true
			}
		}
	}
	return reads
}

func projectEdits(w world.World, given []Edit) []Edit {
	var edits []Edit
	for _, edit := range given {
		for _, path := range possiblePaths([]string{edit.Path}) {
			if resolved, inside := w.Resolve(shell.ExpandHome(path, w.Env)); inside && !world.IsPrivate(resolved) {
				edit.Path = resolved
				edits = append(edits, edit)
			}
		}
	}
	return edits
}

// possiblePaths leaves out names too long for any file, which are slow to resolve.
func possiblePaths(names []string) []string {
	const mostBytes = 4096
	var possible []string
	for _, name := range names {
		if len(name) > mostBytes {
			name = path.Clean(name)
		}
		if len(name) <= mostBytes {
			possible = append(possible, name)
		}
	}
	return possible
}

// expandGlob does what the shell will. A pattern with no match stays as it is,
// which after `rm` is all that is left to go by.
func expandGlob(w world.World, pattern string) []string {
	matches, _ := w.Glob(pattern)
	if !strings.HasPrefix(path.Base(pattern), ".") {
		matches = slices.DeleteFunc(matches, func(match string) bool { return strings.HasPrefix(path.Base(match), ".") })
	}
	if len(matches) == 0 {
		return []string{pattern}
	}
	return matches
}

func isAbsolute(path string) bool { return strings.HasPrefix(path, "/") || filepath.IsAbs(path) }
