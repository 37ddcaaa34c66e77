package jsonedit

import (
	"encoding/json"
	"strings"
	"testing"
)

func FuzzAppend(f *testing.F) {
	for _, seed := range []string{"", "{}", `{"hooks":{"Stop":[1,]}} // c`, "{\r\n\t\"hooks\": { /* c */ }\r\n}", `{"hooks": null}`, "{\"a\": 1 // c\n}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		const element = `"our own element"`
		document, err := Parse(source)
		if err != nil || strings.Contains(source, element) || document.Append(element, "hooks", "Stop") != nil {
			return
		}
		edited, err := Parse(document.String())
		if err != nil {
			t.Fatalf("%q: %v", document, err)
		}
		if edited.Drop(func(raw json.RawMessage) bool { return strings.TrimSpace(string(raw)) == element }, "hooks", "hooks", "Stop") != 1 {
			t.Errorf("%q lacks the element", document)
		}
		if _, err := Parse(edited.String()); err != nil {
			t.Errorf("%q: %v", edited, err)
		}
	})
}
