package sim

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/flowgate/flowgate/internal/yamltree"
)

func TestSlipsAreFoundWithoutPlaying(t *testing.T) {
	loader := flowsOf(map[string]string{
		"f":     "vars: { rounds: 0 }\ninitial: work\nstates: { work: { flow: child } }",
		"child": "vars: { tries: 0 }\ninitial: a\nstates: { a: {} }",
	})
	_, err := Read("s.yaml", []byte("flow: f\nsteps:\n- goto: worq\n- goto: child.a\n  expect: { holds: [vars.tries == 0, vars.ronuds > 0] }\n"), loader)
	want := `s.yaml:3:9: unknown state "worq"
  hint: did you mean "work"?
s.yaml:5:43: vars has no field "ronuds"
  hint: did you mean "rounds"?`
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestReadingStopsPastTheLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.yaml")
	if err := os.WriteFile(path, make([]byte, 2*yamltree.MaxBytes), 0o644); err != nil {
		t.Fatal(err)
	}
	if data, err := ReadFile(path); err != nil || len(data) != yamltree.MaxBytes+1 {
		t.Errorf("read %d bytes: %v", len(data), err)
	}
}
