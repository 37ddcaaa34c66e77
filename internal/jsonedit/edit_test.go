package jsonedit

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// anyLayout writes these tokens with any space and comments between them.
func anyLayout(t *rapid.T, tokens string) string {
	gaps := rapid.SampledFrom([]string{"", "", " ", "\n", "\n  ", "\n\n\t", " \n", " // c\n", "/* c */", " /* c\n d */ ", "\n  // c\n  "})
	var source strings.Builder
	for token := range strings.FieldsSeq(tokens) {
		source.WriteString(gaps.Draw(t, "gap") + token)
	}
	if rapid.Bool().Draw(t, "crlf") {
		return strings.ReplaceAll(source.String(), "\n", "\r\n")
	}
	return source.String()
}

func TestDropUndoesAppendInAnyLayout(t *testing.T) {
	shapes := rapid.SampledFrom([]string{
		`{ }`, `{ "z" : 1 }`, `{ "z" : 1 , }`, `{ "a" : { } }`, `{ "a" : { "b" : [ ] } , "z" : 1 }`,
		`{ "a" : { "b" : [ 1 , 2 ] } }`, `{ "a" : { "b" : [ 1 , ] , } , }`, `{ "a" : { "c" : [ ] } }`,
	})
	const element = `{"ours":[true]}`
	rapid.Check(t, func(t *rapid.T) {
		parse := func(source string) *Document {
			d, err := Parse(source)
			if err != nil {
				t.Fatalf("%v in %q", err, source)
			}
			return d
		}
		source := anyLayout(t, shapes.Draw(t, "shape"))
		added := parse(source)
		for _, name := range []string{"b", "b", "c"} {
			if err := added.Append(element, "a", name); err != nil {
				t.Fatal(err)
			}
		}
		later := parse(added.String())
		later.Blanks = added.Blanks
		ours := func(value json.RawMessage) bool { return string(value) == element }
		if dropped := later.Drop(ours, "", "a", "b") + later.Drop(ours, "", "a", "c"); dropped != 3 || later.String() != source {
			t.Fatalf("%q became %q and then, less %d, %q", source, added, dropped, later)
		}
	})
}
