package placeholder

import (
	"errors"
	"strings"
	"testing"
)

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{"a {{ b }} c", `{{ "{{" }}`, "{{ {a: {b: 1}} }}", `{{ '\' }}`, "{{}}{{", "{{ `\\` }}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parts, err := Split(text)
		if unclosed, ok := errors.AsType[UnclosedError](err); ok && !strings.HasPrefix(text[unclosed.Offset:], "{{") {
			t.Errorf("no placeholder opens at %d", unclosed.Offset)
		}
		end := 0
		for _, part := range parts {
			if part.Offset < end || !strings.HasPrefix(text[part.Offset:], part.Text) || !part.IsExpr && strings.Contains(part.Text, "{{") {
				t.Fatalf("%+v is misplaced", part)
			}
			end = part.Offset + len(part.Text)
		}
	})
}
