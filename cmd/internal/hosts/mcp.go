package hosts

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/engine"
)

// A tool of an MCP server comes with a name and arguments, and nothing that says
// what it does. The verb in its name tells whether it reads or writes the paths in
// its usual fields. Its kind stays KindOther, as it may also change files that it
// does not name.

// effect is what a tool does to the paths that it is given.
type effect int

const (
	unknownEffect effect = iota
	looks                // It lists or searches, and shows no file whole.
	shows
	replaces
	changes
	copies
	moves
	removes
)

func effectOfVerb(word string) effect {
	switch word {
	case "list", "search", "find", "grep", "glob", "stat", "check", "lint", "analyze", "validate", "preview", "run", "query":
		return looks
	case "read", "get", "view", "open", "cat", "show", "load", "upload":
		return shows
	case "write", "create", "save", "overwrite":
		return replaces
	case "edit", "replace", "insert", "append", "update", "modify", "patch", "apply", "format", "reformat", "download", "export", "touch":
		return changes
	case "copy", "cp":
		return copies
	case "move", "mv", "rename":
		return moves
	case "delete", "remove", "rm":
		return removes
	}
	return unknownEffect
}

// effectOf goes by the first verb, or by a later one in a name such as find_and_replace.
func effectOf(words []string) (found effect) {
	for i, word := range words {
		if e := effectOfVerb(word); found == unknownEffect || e > shows && found <= shows && slices.Contains([]string{"and", "or", "search", "find"}, words[i-1]) {
			found = e
		}
	}
	return found
}

// wordsOf splits a name in snake, kebab or camel case.
func wordsOf(name string) []string {
	var spaced strings.Builder
	for i, r := range name {
		if unicode.IsUpper(r) && i > 0 && unicode.IsLower(rune(name[i-1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// arguments are a tool's, under keys without case or separators.
type arguments struct{ object }

func argumentsOf(input []byte) arguments {
	var given object
	_ = json.Unmarshal(input, &given) // What is no object names no path.
	plain := object{}
	for key, value := range given {
		plain[strings.Join(wordsOf(key), "")] = value
	}
	return arguments{plain}
}

// paths gathers the fields that hold a path, or a list of paths or of objects with one.
func (a arguments) paths(keys ...string) []string {
	var paths []string
	for _, key := range keys {
		paths = append(paths, a.text(key))
		for _, item := range member[[]json.RawMessage](a.object, key) {
			paths = append(paths, object{"": item}.text(""), argumentsOf(item).text(pathKeys()...))
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		return path == "" || path == "." || strings.Contains(path, "://") || strings.Contains(path, "\n")
	})
}

func pathKeys() []string {
	return []string{"path", "filepath", "file", "filename", "relativepath", "absolutepath", "pathinproject", "targetfile", "notebookpath", "paths", "filepaths", "files"}
}

func hasAny(words []string, some ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(some, word) })
}

// readUnknownTool fills in the paths and the shell line of a tool that the host's
// adapter does not know. The agent chooses the arguments, and a server ignores those
// that it does not know, so none of them may undo what the tool's name says.
func (c *Call) readUnknownTool(name string) {
	args := argumentsOf(c.Event.Input)
	name, _ = afterLast(name, "__")
	words := wordsOf(name)
	line := args.text("command", "cmd", "commandline")
	if hasAny(words, "process", "terminal") {
		line = cmp.Or(line, args.text("input"))
	}
	if hasAny(words, "shell", "bash", "powershell", "terminal", "process", "command", "exec", "execute", "run") || strings.Contains(line, "flowgate ") {
		c.Event.Command, c.Event.Shell = line, string(c.dialect())
	}

	does, named := effectOf(words), args.paths(pathKeys()...)
	// A tool with several uses is told which in an argument.
	use := args.text("operation", "action")
	if c.Event.Command == "" {
		use = cmp.Or(use, line)
	}
	if told := effectOf(wordsOf(use)); told != unknownEffect && (does == unknownEffect || hasAny(words, "editor")) {
		does = told
	}
	if does == unknownEffect && args.text("content", "newstring", "newstr", "newtext") != "" {
		does = changes
	}
	from := slices.Concat(named, args.paths("source", "src", "sourcepath", "oldpath"))
	to := args.paths("destination", "dest", "dst", "destinationpath", "target", "targetpath", "newpath")
	switch {
	case member[bool](args.object, "dryrun") && args.has("edits") && slices.Equal(words, []string{"edit", "file"}):
		// The filesystem server is known to heed that.
	case does == shows && !hasAny(words, "info", "metadata", "directory", "tree"):
		c.Event.Reads = named
	case does == copies:
		c.Event.Reads, c.Event.Writes = from, to
	case does == moves:
		c.Event.Writes = slices.Concat(from, to)
	case does == removes, does == changes, does == replaces && !hasAny(words, "directory", "folder", "dir"):
		c.Event.Writes = named
		if len(named) == 1 && does != removes {
			c.readEdits(named[0], args, does == replaces && args.text("mode") != "append")
		}
	}
	isElsewhere := func(path string) bool { return c.isElsewhere(path, words) }
	c.Event.Reads, c.Event.Writes = slices.DeleteFunc(c.Event.Reads, isElsewhere), slices.DeleteFunc(c.Event.Writes, isElsewhere)
	if len(c.Event.Writes) == 0 {
		c.Event.Edits, c.Event.Text = nil, ""
	}
	c.Event.Writes = append(c.Event.Writes, args.paths("outputpath", "outputfile", "savepath")...)
}

// isElsewhere reports whether a relative path names something on a service, such
// as a file on GitHub, a note or a secret, rather than a file of the project.
func (c *Call) isElsewhere(path string, words []string) bool {
	if filepath.IsAbs(path) || hasAny(words, "upload", "download") {
		return false
	}
	server := strings.FieldsFunc(strings.ToLower(c.Event.Tool), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if hasAny(server, "github", "gitlab", "bitbucket", "gitea", "s3", "gcs", "gdrive", "dropbox", "onedrive", "sharepoint", "notion", "confluence",
		"obsidian", "vault", "ssh", "sftp", "kubernetes", "k8s", "remote") {
		return true
	}
	first, _, nested := strings.Cut(filepath.ToSlash(path), "/")
	return nested && c.Dir != "" && !hasAny(words, "file", "files") && !strings.HasPrefix(first, ".") && first != "~" && !isFolder(filepath.Join(c.Dir, first))
}

// readEdits takes the changes of text that are spelled out in a known form. The hand-over finds the others.
func (c *Call) readEdits(path string, args arguments, whole bool) {
	if content := args.text("content", "contents", "filetext", "text"); whole && content != "" {
		c.Event.Edits, c.Event.Text = []engine.Edit{{Path: path, New: content, Whole: true}}, content
		return
	}
	pairs := []arguments{args}
	for _, item := range member[[]json.RawMessage](args.object, "edits") {
		pairs = append(pairs, argumentsOf(item))
	}
	var added []string
	for _, pair := range pairs {
		if edit := (engine.Edit{Path: path, Old: pair.text("oldtext", "oldstring", "oldstr"), New: pair.text("newtext", "newstring", "newstr")}); edit.New != "" {
			c.Event.Edits, added = append(c.Event.Edits, edit), append(added, edit.New)
		}
	}
	c.Event.Text = strings.Join(added, "\n")
}
