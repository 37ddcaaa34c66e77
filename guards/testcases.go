package guards

import (
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/testcases"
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

// labels drops the digest from each "label@digest", and then the repeats.
func labels(_ flow.Scope, entries []string) ([]string, error) {
	all, seen := []string{}, map[string]bool{}
	for _, entry := range entries {
		if at := strings.LastIndex(entry, "@"); at >= 0 {
			entry = entry[:at]
		}
		if !seen[entry] {
			seen[entry], all = true, append(all, entry)
		}
	}
	return all, nil
}
