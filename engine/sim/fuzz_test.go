package sim

import "testing"

// FuzzScenario holds that any text is refused, or plays and can be written out and read again.
func FuzzScenario(f *testing.F) {
	loader := flowsOf(map[string]string{"main": "initial: a\nstates:\n  a: { on: { go: b, hook.stop: { require: 'exists(\"x\")', to: b } } }\n  b: { final: pass }\n"})
	f.Add("flow: main\nfiles: { a.md: text }\nsteps:\n  - prompt: hi\n  - write: { x: y }\n  - shell: ls\n  - fire: go\n    expect: { state: b }\n")
	f.Fuzz(func(t *testing.T, source string) {
		scenario, err := Read("s.yaml", []byte(source), loader)
		if err != nil {
			return
		}
		scenario.Play()
		if _, err := Read("again.yaml", []byte(scenario.YAML()), loader); err != nil {
			t.Errorf("%v\nin:\n%s", err, scenario.YAML())
		}
	})
}
