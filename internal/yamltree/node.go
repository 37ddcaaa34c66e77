// Package yamltree reads YAML into a tree in which everything knows its place,
// and writes such trees.
//
// Asking a node for what it is not records a diagnostic and gives a zero value,
// so a reader goes on and finds every problem in one pass. A nil node stands
// for an absent key, and gives zero values in silence.
package yamltree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/text"
)

// Kind is what a node holds.
type Kind int

// The kinds of node. A Broken one has been reported already.
const (
	Broken Kind = iota
	Null
	String
	Int
	Float
	Bool
	List
	Map
)

// Node is one YAML value. Aliases share nodes, so a node is never edited.
type Node struct {
	Kind Kind
	Pos  diag.Pos
	// Scalar is the text of a scalar. For a null it is empty unless the null
	// was spelled out.
	Scalar string
	// Numeric marks what YAML calls a decimal number. Its Kind is String if it
	// would not be written back the same, as with 010 and 1.10.
	Numeric bool
	Items   []*Node
	Entries []Entry

	// plain is set for a scalar without quotes, bracketed for a node in [ ] or { }.
	plain, bracketed bool
	file             *file
}

// Entry is one key of a map with its value.
type Entry struct{ Key, Value *Node }

// Name is the text of the key.
func (e Entry) Name() string { return e.Key.Scalar }

// Is reports whether the node is present and of the kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsScalar reports whether the node is text, a number or a boolean.
func (n *Node) IsScalar() bool { return n != nil && n.Kind >= String && n.Kind <= Bool }

// Errorf records an error at the node.
func (n *Node) Errorf(format string, args ...any) *diag.Draft {
	return n.file.report.Errorf(n.Pos, format, args...)
}

// ErrorAtf records an error at a byte of the scalar.
func (n *Node) ErrorAtf(offset int, format string, args ...any) *diag.Draft {
	return n.file.report.Errorf(n.PosAt(offset), format, args...)
}

// Warnf records a warning at the node.
func (n *Node) Warnf(format string, args ...any) *diag.Draft {
	return n.file.report.Warnf(n.Pos, format, args...)
}

// Get returns the value of a key, or nil. It reports nothing.
func (n *Node) Get(key string) *Node { return n.entry(key).Value }

// Key returns the node of a key itself, or nil. It reports nothing.
func (n *Node) Key(key string) *Node { return n.entry(key).Key }

func (n *Node) entry(key string) Entry {
	if n != nil {
		for _, entry := range n.Entries {
			if entry.Name() == key {
				return entry
			}
		}
	}
	return Entry{}
}

// Keys lists the keys of a map. It reports nothing.
func (n *Node) Keys() []string {
	if n == nil {
		return nil
	}
	keys := make([]string, len(n.Entries))
	for i, entry := range n.Entries {
		keys[i] = entry.Name()
	}
	return keys
}

// Map returns the entries of a map whose keys are free.
func (n *Node) Map() []Entry {
	if !n.Is(Map) {
		n.Expected("a map")
		return nil
	}
	return n.Entries
}

// Fields reports whether the node is a map, and records each key that is not
// a known one. What names the map in messages, as in "a state".
func (n *Node) Fields(what string, known ...string) bool {
	if !n.Is(Map) {
		n.Expected(what + " (a map)")
		return false
	}
	for _, entry := range n.Entries {
		if slices.Contains(known, entry.Name()) {
			continue
		}
		problem := entry.Key.Errorf("unknown key %q in %s", entry.Name(), what)
		if name, appends := strings.CutSuffix(entry.Name(), "+"); appends && slices.Contains(known, name) {
			problem.Hintf("+ appends to an inherited list, and there is none without `extends`: drop the +")
		} else if problem.Hint = entry.AfterComma(); problem.Hint == "" {
			problem.Suggest(entry.Name(), known)
		}
	}
	return true
}

// AfterComma is a hint for an entry that is only the rest of the value before
// it, or "".
func (e Entry) AfterComma() string {
	if e.Key.bracketed && e.Value.Is(Null) && e.Value.Scalar == "" {
		return "inside { } a comma ends the value before it: put that value in quotes"
	}
	return ""
}

// List returns the items of a list. Any other value counts as a list of one.
func (n *Node) List() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// Text returns a scalar as it was written.
func (n *Node) Text() string {
	if !n.IsScalar() {
		n.Expected("text")
		return ""
	}
	return n.Scalar
}

// OneOf returns a scalar that must be one of the choices, or "".
func (n *Node) OneOf(what string, choices ...string) string {
	word := n.Text()
	if n.IsScalar() && !slices.Contains(choices, word) {
		n.Errorf("unknown %s %q", what, word).Suggest(word, choices)
		return ""
	}
	return word
}

// Int returns a whole number.
func (n *Node) Int() int {
	if !n.Is(Int) {
		n.Expected("a whole number")
		return 0
	}
	number, _ := strconv.Atoi(n.Scalar) // what makes it an Int is that this succeeds
	return number
}

// Bool returns true or false.
func (n *Node) Bool() bool {
	if !n.Is(Bool) {
		n.Expected("true or false")
		return false
	}
	return strings.EqualFold(n.Scalar, "true")
}

// Data returns the node as a string, int, float64 or bool, or a []any or
// map[string]any of those. A null is reported, and is nil.
func (n *Node) Data() any { return n.DataWith((*Node).scalarData) }

// DataWith is Data, with a function that gives the value of each scalar and null.
func (n *Node) DataWith(scalar func(*Node) any) any {
	switch {
	case n == nil:
		return nil
	case n.Kind == List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = item.DataWith(scalar)
		}
		return items
	case n.Kind == Map:
		values := make(map[string]any, len(n.Entries))
		for _, entry := range n.Entries {
			values[entry.Name()] = entry.Value.DataWith(scalar)
		}
		return values
	}
	return scalar(n)
}

func (n *Node) scalarData() any {
	switch n.Kind {
	case String:
		return n.Scalar
	case Int:
		return n.Int()
	case Float:
		number, _ := strconv.ParseFloat(n.Scalar, 64) // as for Int
		return number
	case Bool:
		return n.Bool()
	}
	n.Expected("a value")
	return nil
}

// Expected records that the node is not what belongs in its place.
func (n *Node) Expected(want string) {
	if n == nil || n.Kind == Broken {
		return
	}
	problem := n.Errorf("expected %s, found %s", want, n.describe())
	wantsMap := strings.Contains(want, "map")
	switch {
	case n.Kind == Null && wantsMap:
		problem.Hintf("indent its keys below this line, or write {} for an empty one")
	case n.Kind == Null && n.Scalar == "" && strings.Contains(n.file.line(n.Pos.Line), "#"):
		problem.Hintf(`YAML reads " #" as the start of a comment: put the value in quotes`)
	case n.Kind == Null:
		problem.Hintf("give it a value, or remove the key")
	case n.Kind == List && want == "an expression":
		problem.Hintf("join conditions with `and`, and put a list that is a value in quotes")
	case n.Kind == Map && len(n.Entries) == 1 && strings.Contains(n.Entries[0].Name(), " "):
		problem.Hintf(`YAML reads ": " as the end of a key: put the whole value in quotes`)
	}
}

func (n *Node) describe() string {
	switch n.Kind {
	case Null:
		return "nothing"
	case List:
		return "a list"
	case Map:
		return "a map"
	case String:
		return strconv.Quote(text.Line(n.Scalar, 40))
	}
	return n.Scalar
}

// Version checks the `version` of a file's top map, and reports whether this
// program can read the rest.
func (n *Node) Version() bool {
	version := n.Get("version")
	if version == nil || version.Scalar == "1" {
		return true
	}
	if number := version.Int(); number > 1 {
		version.Errorf("this file is version %d, and this flowgate reads version 1", number).Hintf("upgrade flowgate")
		return false
	} else if version.Is(Int) {
		version.Errorf("unknown version %d", number).Hintf("write version: 1")
	}
	return true
}

// AsMap makes a map that stands where the node does.
func (n *Node) AsMap(entries ...Entry) *Node {
	return &Node{Kind: Map, Pos: n.Pos, Entries: entries, file: n.file}
}

// AsList makes a list that stands where the node does.
func (n *Node) AsList(items ...*Node) *Node {
	return &Node{Kind: List, Pos: n.Pos, Items: items, file: n.file}
}

// AsText makes a string that stands where the node does.
func (n *Node) AsText(scalar string) *Node {
	return &Node{Kind: String, Pos: n.Pos, Scalar: scalar, file: n.file}
}
