package stubs

import (
	"testing"

	"github.com/flowgate/flowgate/internal/linediff"
)

func TestStubsAreToldFromCodeThatOnlyNamesThem(t *testing.T) {
	for line, want := range map[string]bool{
		"\treturn 0 // TODO: compute it":              true,
		"# FIXME":                                     true,
		" * TODO(ann) the other half":                 true,
		"<!-- XXX -->":                                true,
		"    raise NotImplementedError":               true,
		"throw new NotImplementedException();":        true,
		`throw new Error("Not yet implemented")`:      true,
		`panic("unimplemented")`:                      true,
		"fn f() { todo!() }":                          true,
		"fun f(): Int = TODO()":                       true,
		"ctx := context.TODO()":                       false,
		`list := read("TODO.md")`:                     false,
		"// The list is in TODO.md.":                  false,
		"except NotImplementedError:":                 false,
		"return NotImplemented":                       false,
		`throw new Error("todos must have a title");`: false,
		"const mask = 'XXX-XX'":                       false,
	} {
		var change linediff.Diff
		change.Compare("a", nil, []byte(line))
		if got := len(added(change)) > 0; got != want || want && !MayHold([]byte(line)) {
			t.Errorf("%s: got %t, want %t", line, got, want)
		}
	}
}
