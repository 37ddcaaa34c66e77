package shell

import (
	"slices"
	"strconv"
	"strings"
)

// PatchPaths returns the files that a unified diff, or a patch in the format
// of Codex's apply_patch, adds, changes, moves or deletes.
func PatchPaths(patch string) []string { return patchPaths(patch, gitPrefix) }

// gitPrefix strips "a/" and "b/" where they stand, in place of a count of folders.
const gitPrefix = -1

func patchPaths(patch string, strip int) []string {
	lines := strings.Split(strings.ReplaceAll(patch, "\r\n", "\n"), "\n")
	names := envelopePaths(lines)
	if len(names) == 0 {
		names = diffPaths(lines, strip)
	}
	var paths []string
	for _, name := range names {
		if name != "" && !slices.Contains(paths, name) {
			paths = append(paths, name)
		}
	}
	return paths
}

func envelopePaths(lines []string) []string {
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "*** Begin Patch" }) ||
		slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "diff --git ") }) {
		// Without the envelope, an indented header is a diff's context.
		return headed(lines)
	}
	trimmed := make([]string, len(lines))
	for i, line := range lines {
		trimmed[i] = strings.TrimSpace(line)
	}
	return headed(trimmed)
}

func headed(lines []string) []string {
	var names []string
	for _, line := range lines {
		switch header, name, _ := strings.Cut(line, ":"); header {
		case "*** Add File", "*** Update File", "*** Delete File", "*** Move to":
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

func diffPaths(lines []string, strip int) []string {
	var names []string
	for i, line := range lines {
		switch {
		// A removed "-- x" above an added "++ y" looks the same, but for the hunk that follows.
		case strings.HasPrefix(line, "--- ") && i+2 < len(lines) && strings.HasPrefix(lines[i+1], "+++ ") && strings.HasPrefix(lines[i+2], "@@"):
			names = append(names, diffName(line[len("--- "):], strip), diffName(lines[i+1][len("+++ "):], strip))
		case strings.HasPrefix(line, "rename from "), strings.HasPrefix(line, "rename to "), strings.HasPrefix(line, "copy to "):
			names = append(names, diffName(strings.SplitN(line, " ", 3)[2], 0))
		case strings.HasPrefix(line, "diff --git "):
			// Empty and binary files, and changes of mode, have no other header.
			both := line[len("diff --git "):]
			if half := len(both) / 2; half > 0 && diffName(both[:half], strip) == diffName(both[half+1:], strip) {
				names = append(names, diffName(both[:half], strip))
			}
		}
	}
	return names
}

func diffName(header string, strip int) string {
	name, _, _ := strings.Cut(header, "\t")
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		name = plain
	}
	if name == "/dev/null" {
		return ""
	}
	if strip == gitPrefix {
		if strings.HasPrefix(name, "a/") || strings.HasPrefix(name, "b/") {
			return name[len("a/"):]
		}
		return name
	}
	folders := strings.Split(name, "/")
	return strings.Join(folders[min(strip, len(folders)-1):], "/")
}
