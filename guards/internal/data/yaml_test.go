package data

import (
	"testing"

	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func TestNoKeyIsSwallowed(t *testing.T) {
	const mend = " as a tag; remove the tag, or put the value in quotes"
	for text, want := range map[string]string{
		"notes:\n-\nverdict: fail\n":                `{"notes":[null],"verdict":"fail"}`,
		"notes:\n- a\n- # none\n\n'b': 1":           `{"b":1,"notes":["a",null]}`,
		"a:\n  notes:\n  -\n  b: 1\nc: 2\n":         `{"a":{"b":1,"notes":[null]},"c":2}`,
		"- notes:\n  -\n  b: 1\n-\n  c: 2\n-\n":     `[{"b":1,"notes":[null]},{"c":2},null]`,
		"notes:\n  -\nb: 1\n":                       `{"b":1,"notes":[null]}`,
		"notes:\n- &x\nb: *x\n":                     `{"b":null,"notes":[null]}`,
		"notes:\n-\n&x b: 1\n":                      `{"b":1,"notes":[null]}`,
		"a: &x\nb: 1\n":                             `{"a":null,"b":1}`,
		"a: 1\ntitle: !urgent\nverdict: fail\n":     "f:2: YAML reads !urgent" + mend,
		"title: !urgent # why\nverdict: fail\n":     "f:1: YAML reads !urgent" + mend,
		"a:\n  title: !urgent\nverdict: fail\n":     "f:2: YAML reads !urgent" + mend,
		"title: !urgent":                            "f:1: YAML reads !urgent" + mend,
		"- !urgent\n- b\n":                          "f:1: YAML reads !urgent" + mend,
		"a: [!urgent , b]\n":                        "f:1: YAML reads !urgent" + mend,
		"a: !Ref b\nc: !!str 1\nd: !If\n- e\nf: 1":  `{"a":"b","c":"1","d":["e"],"f":1}`,
		"--- !top\na: !Map\n  b: 1\nc: !Sub |\n  d": `{"a":{"b":1},"c":"d\n"}`,
		"a: 1.10\nb: 010\nnull: 1e3\n":              `{"a":1.1,"b":"010","null":"1e3"}`,
	} {
		value, err := Read(source.File{Path: "f", Text: text})
		got := dynamic.JSON(value)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
