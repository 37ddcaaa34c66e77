// Package jsonedit sets, adds and removes values in a person's JSON file, leaving
// every other byte as it was: comments, order, indentation and encoding.
package jsonedit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Document is a JSON object, in which comments and trailing commas are allowed.
type Document struct {
	root    hujson.Value
	newline string
	// indent is one level of indentation.
	indent string
	// unended is set when the file lacks a final newline.
	unended bool
	// Blanks holds what was between the brackets of each empty object or array
	// that has since been filled, by its path joined with slashes. Those are
	// restored when they are emptied; any other is then deleted.
	Blanks map[string]string
}

// Error is a problem at a place in the file.
type Error struct {
	Line, Column int
	Problem      string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Problem) }

// Parse reads a file. With nothing in it, it is an object that nobody wrote.
func Parse(source string) (*Document, error) {
	d := &Document{newline: "\n", indent: "  ", Blanks: map[string]string{}}
	if strings.Contains(source, "\r\n") {
		d.newline = "\r\n"
	}
	if strings.TrimSpace(source) == "" {
		d.root = hujson.Value{Value: &hujson.Object{}, AfterExtra: hujson.Extra(d.newline)}
		return d, nil
	}
	var err error
	// hujson wants a comment on the last line to be ended.
	if d.unended = !strings.HasSuffix(source, "\n"); d.unended {
		source += "\n"
	}
	if d.root, err = hujson.Parse([]byte(source)); err != nil {
		problem := &Error{Line: 1, Column: 1, Problem: err.Error()}
		if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &problem.Line, &problem.Column); scanErr == nil {
			problem.Problem = strings.SplitN(err.Error(), ": ", 3)[2]
		}
		return nil, problem
	}
	object, ok := d.root.Value.(*hujson.Object)
	if !ok {
		return nil, d.wrongKind(&d.root, "the file", "an object")
	}
	if len(object.Members) > 0 {
		if _, margin := splitLastLine(object.Members[0].Name.BeforeExtra); indentOf(margin) != "" {
			d.indent = indentOf(margin)
		}
	}
	return d, nil
}

func (d *Document) String() string {
	if d.unended {
		return strings.TrimSuffix(string(d.root.Pack()), "\n")
	}
	return string(d.root.Pack())
}

// Keys lists the members of the object at a path.
func (d *Document) Keys(path ...string) []string {
	var keys []string
	if value := d.find(path); value != nil {
		if object, ok := value.Value.(*hujson.Object); ok {
			for _, member := range object.Members {
				keys = append(keys, nameOf(member))
			}
		}
	}
	return keys
}

// Vacant reports whether nothing is left of the file: no member, no comment,
// and no braces that were there before.
func (d *Document) Vacant() bool {
	_, kept := d.Blanks[""]
	return !kept && strings.Join(strings.Fields(d.String()), "") == "{}"
}

// Get gives the value at a path as plain JSON, or nil.
func (d *Document) Get(path ...string) json.RawMessage {
	if value := d.find(path); value != nil {
		return plain(value)
	}
	return nil
}

func plain(value *hujson.Value) json.RawMessage {
	clone := value.Clone()
	clone.Minimize()
	return clone.Pack()
}

func nameOf(member hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal)
	return name.String()
}

// indexOf finds a member. Of two with one name, JSON readers take the last.
func indexOf(object *hujson.Object, name string) int {
	for i, member := range slices.Backward(object.Members) {
		if nameOf(member) == name {
			return i
		}
	}
	return -1
}

func (d *Document) find(path []string) *hujson.Value {
	value := &d.root
	for _, name := range path {
		object, ok := value.Value.(*hujson.Object)
		if !ok || indexOf(object, name) < 0 {
			return nil
		}
		value = &object.Members[indexOf(object, name)].Value
	}
	return value
}

func (d *Document) wrongKind(value *hujson.Value, what, want string) error {
	d.root.UpdateOffsets()
	before := d.root.Pack()[:value.StartOffset]
	return &Error{
		Line:    1 + bytes.Count(before, []byte("\n")),
		Column:  len(before) - bytes.LastIndexByte(before, '\n'),
		Problem: fmt.Sprintf("%s must be %s", what, want),
	}
}

// splitLastLine parts the comments before a value from the line break and
// indentation that lead up to it. The margin is empty if there is no such break.
func splitLastLine(extra hujson.Extra) (comments, margin string) {
	at := bytes.LastIndexByte(extra, '\n')
	if at < 0 || len(bytes.TrimSpace(extra[at:])) > 0 {
		return string(extra), ""
	}
	if at > 0 && extra[at-1] == '\r' {
		at--
	}
	return string(extra[:at]), string(extra[at:])
}

func indentOf(margin string) string { return strings.TrimLeft(margin, "\r\n") }
