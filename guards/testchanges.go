package guards

import (
	"fmt"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

func testChanges(scope flow.Scope) (world.TestChanges, error) {
	changes, err := scope.TestChanges()
	if err != nil {
		return changes, fmt.Errorf("tests: %w", err)
	}
	if changes.Worse {
		// The result is at hand, and its log is what the agent needs.
		result, _ := scope.World().Tests("", scope.Artifacts())
		result.Failed = changes.Broke
		scope.Note(text.WithLog(testsSummary(result, ""), result.Tail))
	}
	return changes, nil
}

// testBaseline holds once the suite's standing before a change to some paths is known.
func testBaseline() flow.Function {
	function := ofPaths("test_baseline", func(scope flow.Scope, paths []string) (bool, error) {
		if len(paths) == 0 {
			return true, nil
		}
		if err := scope.World().TakeBaseline(paths, scope.Artifacts()); err != nil {
			return false, fmt.Errorf("tests: %w", err)
		}
		return true, nil
	})
	function.Needs = flow.NeedsTests
	return function
}

func testFiles(scope flow.Scope) ([]string, error) { return orEmpty(scope.TestFiles()), nil }

func paramsOf(scope flow.Scope, name string) (map[string]any, error) { return scope.ParamsOf(name) }
