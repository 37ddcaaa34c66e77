package guards

import (
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/rust"
)

func inlineTests(scope flow.Scope, patterns []string) ([]string, error) {
	names, _, err := expand(scope, patterns)
	if err != nil {
		return nil, err
	}
	found := []string{}
	for _, name := range names {
		file, _, err := read(scope, name)
		if err != nil {
			return nil, err
		}
		found = append(found, rust.Tests(file.Text)...)
	}
	return found, nil
}
