package sim

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/flowgate/flowgate/actions"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards"
)

func library() *flow.Library {
	return &flow.Library{Functions: guards.Functions(), Actions: actions.All()}
}

// flowsOf loads flows from their texts, by name.
func flowsOf(sources map[string]string) flow.Loader {
	builtin := fstest.MapFS{}
	for name, source := range sources {
		builtin[name+".yaml"] = &fstest.MapFile{Data: []byte(source)}
	}
	return flow.Loader{Library: library(), Root: "no-project", Builtin: builtin}
}

func shippedScenarios(t *testing.T) []string {
	var all []string
	for _, pattern := range []string{"../../flows/scenarios/*/*.yaml", "../../examples/*/.flowgate/scenarios/*.yaml", "testdata/.flowgate/scenarios/*.yaml"} {
		files, _ := filepath.Glob(pattern)
		if len(files) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		all = append(all, files...)
	}
	return all
}

// shipped has the flows of the shipped scenarios, for all tests.
var shipped Cache

func readShipped(t *testing.T, file string) *Scenario {
	loader := flow.Loader{Library: library(), Root: filepath.Join(file, "../../.."), Builtin: os.DirFS("../../flows")}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	s, err := shipped.Read(file, data, loader)
	if err != nil {
		t.Fatal(err)
	}
	return s
}
