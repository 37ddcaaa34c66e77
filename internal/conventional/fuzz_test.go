package conventional

import (
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"feat: a", "Fix(cli)!: a: b", "fix(: a", "a b: c", "(x): y"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, subject string) {
		kind, scope := Parse(subject)
		if !strings.HasPrefix(strings.ToLower(subject), kind) || scope != "" && (kind == "" || !strings.Contains(subject, "("+scope+")")) {
			t.Errorf("type %q, scope %q", kind, scope)
		}
	})
}
