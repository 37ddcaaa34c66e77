package hosts

import (
	"encoding/json"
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

// readUnknownTool fills in the paths of a tool that the host's adapter does not know.
func (c *Call) readUnknownTool(name string) {
	args := argumentsOf(c.Event.Input)
	// These say that a path is on a server, as in a repository on GitHub.
	if slices.ContainsFunc([]string{"owner", "projectid", "repositoryid", "bucket", "host", "hostname", "container", "pod"}, args.has) {
		return
	}
	name, _ = afterLast(name, "__")
	// A tool with several uses is told which in an argument.
	words := slices.Concat(wordsOf(args.text("operation", "action")), wordsOf(name))
	if use := args.text("command"); !strings.Contains(use, " ") {
		words = slices.Concat(wordsOf(use), words)
	}
	isAbout := func(things ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(things, word) })
	}
	does, named := effectOf(words), args.paths(pathKeys()...)
	if does == unknownEffect && args.text("content", "newstring", "newstr", "newtext") != "" {
		does = changes
	}
	from := slices.Concat(named, args.paths("source", "src", "sourcepath", "oldpath"))
	to := args.paths("destination", "dest", "dst", "destinationpath", "target", "targetpath", "newpath")
	switch {
	case member[bool](args.object, "dryrun"):
		return
	case does == shows && !isAbout("info", "metadata", "directory", "tree"):
		c.Event.Reads = named
	case does == copies:
		c.Event.Reads, c.Event.Writes = from, to
	case does == moves:
		c.Event.Writes = slices.Concat(from, to)
	case does == removes, does == changes, does == replaces && !isAbout("directory", "folder", "dir"):
		c.Event.Writes = named
		if len(named) == 1 && does != removes {
			c.readEdits(named[0], args, does == replaces && args.text("mode") != "append")
		}
	}
	c.Event.Writes = append(c.Event.Writes, args.paths("outputpath", "outputfile", "savepath")...)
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
