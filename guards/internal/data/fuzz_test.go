package data

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/guards/internal/source"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{`{"a": [1, 1e999, null]}`, "a: &x {b: .inf}\nc:\n  <<: *x\n? d\n: |\n  e\n", "%YAML 1.2\n---\n- !!str 1\n-\n", "{a, b}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, err := Read(source.File{Path: "file", Text: text})
		if err != nil && !strings.HasPrefix(err.Error(), "file") {
			t.Errorf("%q does not name the file", err)
		}
		if _, err := json.Marshal(value); err != nil {
			t.Errorf("the value cannot be stored: %v", err)
		}
	})
}
