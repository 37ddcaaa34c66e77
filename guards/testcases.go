package guards

import (
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/testcases"
)

func testCases(scope flow.Scope, patterns []string) ([]string, error) {
	names, _, err := expand(scope, patterns)
	if err != nil {
		return nil, err
	}
	found := []string{}
	for _, name := range names {
		// Fixtures may be large, and are not worth reading.
		find := testcases.FinderFor(name)
		if find == nil {
			continue
		}
		file, _, err := read(scope, name)
		if err != nil {
			return nil, err
		}
		found = append(found, find(file.Text)...)
	}
	return found, nil
}
