package sim

import (
	"os"
	"testing"
	"testing/fstest"
)

func TestACacheLoadsAFlowOnceForEachProject(t *testing.T) {
	var cache Cache
	read := func(root, config string) *Scenario {
		loader := flowsOf(map[string]string{"f": "params: { p: ours }\ninitial: built_in\nstates: { built_in: {} }"})
		loader.Root = root
		s, err := cache.Read("s.yaml", []byte("flow: f\n"+config), loader)
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	plain, other := t.TempDir(), t.TempDir()
	if err := os.CopyFS(other, fstest.MapFS{".flowgate/flows/f.yaml": {Data: []byte("initial: own\nstates: { own: {} }")}}); err != nil {
		t.Fatal(err)
	}
	scenarios := []*Scenario{
		read(plain, `config: { params: { f: { p: theirs } } }`+"\n"+`expect: { holds: 'params.p == "theirs"' }`),
		read(plain, `expect: { state: built_in, holds: 'params.p == "ours"' }`),
		read(other, "expect: { state: own }"),
	}
	if scenarios[0].program != scenarios[1].program {
		t.Error("the flow was loaded twice")
	}
	for _, s := range scenarios {
		if result := s.Play(); !result.Passed {
			t.Error(transcript(result))
		}
	}
}
