package shell

import (
	"slices"
	"strings"
)

// ReadFile gives the text of a file whose path is as in Line.Writes, or "".
type ReadFile func(path string) string

// Values returns what is given to the options named, in order. They are taken
// to have a value, whatever is known of the program.
func (c Call) Values(read ReadFile, names ...string) []string {
	extra := grammar{valued: strings.Join(names, " ")}
	extra.wordOptions = slices.ContainsFunc(names, func(name string) bool { return len(name) > 2 && name[1] != '-' })
	var values []string
	for _, o := range c.argumentsWith(extra).options {
		// Where -tags is one option, --tags is the same.
		isIt := func(name string) bool { return name == o.name || len(o.name) > 2 && name == "-"+o.name }
		if !o.hasValue || !slices.ContainsFunc(names, isIt) {
			continue
		}
		if o.value.file != "" {
			o.value.text = strings.Replace(o.value.text, unknownText, strings.TrimRight(read(o.value.file), "\n"), 1)
		}
		values = append(values, o.value.text)
	}
	return values
}

// Message returns the message of a git commit, tag or merge, as far as the call gives it.
func (c Call) Message(read ReadFile) string {
	if operands := c.Operands(); c.Program() != "git" || len(operands) == 0 || !among(operands[0], "commit tag merge") {
		return ""
	}
	paragraphs := slices.Concat(c.Values(read, "-m", "--message"), c.fileValues(read, "-F", "--file"))
	trailers := c.Values(read, "--trailer")
	for i, trailer := range trailers {
		if end := strings.IndexAny(trailer, ":="); end > 0 {
			trailers[i] = trailer[:end] + ": " + strings.TrimSpace(trailer[end+1:])
		}
	}
	if len(trailers) > 0 {
		paragraphs = append(paragraphs, strings.Join(trailers, "\n"))
	}
	return strings.Join(paragraphs, "\n\n")
}

// Body returns the text that gh is given for a pull request, an issue or a comment.
func (c Call) Body(read ReadFile) string {
	if c.Program() != "gh" || !c.Matches("gh pr") && !c.Matches("gh issue") {
		return ""
	}
	return strings.Join(slices.Concat(c.Values(read, "-b", "--body"), c.fileValues(read, "-F", "--body-file")), "\n\n")
}

// fileValues returns the texts of the files that the options name.
func (c Call) fileValues(read ReadFile, names ...string) []string {
	values := c.Values(read, names...)
	for i, name := range values {
		switch {
		case name != "-" && name != "/dev/stdin":
			values[i] = read(c.workplace().resolve(word{text: name}).text)
		case c.inputFile != "":
			values[i] = read(c.inputFile)
		default:
			values[i] = c.Input
		}
		values[i] = strings.TrimRight(values[i], "\n")
	}
	return values
}
