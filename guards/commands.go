package guards

import (
	"fmt"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

func command(scope flow.Scope, name string) (world.CommandResult, error) {
	result, err := scope.World().Command(name, scope.Artifacts())
	if err != nil {
		return result, fmt.Errorf("command %s: %w", name, err)
	}
	if !result.OK {
		scope.Note(text.WithLog(fmt.Sprintf("%s exited with code %d", name, result.Code), result.Tail))
	}
	return result, nil
}

func approved(scope flow.Scope, text string) (bool, error) { return scope.World().Approved(text) }

func projectAllowed(scope flow.Scope) (bool, error) { return scope.World().Allowed(), nil }

func tests(scope flow.Scope, name string) (world.TestResult, error) {
	result, err := scope.World().Tests(name, scope.Artifacts())
	if err != nil {
		return result, fmt.Errorf("tests: %w", err)
	}
	result.Passed, result.Failed, result.Skipped = orEmpty(result.Passed), orEmpty(result.Failed), orEmpty(result.Skipped)
	if result.Status != world.TestsPassed {
		scope.Note(text.WithLog(testsSummary(result, name), result.Tail))
	}
	return result, nil
}

func testsSummary(result world.TestResult, name string) string {
	const mostTests, mostBytes = 10, 1000
	switch {
	case result.Status == world.TestsNoRunner:
		return "no test runner was found; set commands.test in .flowgate/config.yaml"
	case result.Status == world.TestsEmpty && name != "":
		return "no test named " + text.Line(name, mostBytes) + " ran"
	case result.Status == world.TestsEmpty:
		return "no test ran"
	case result.Status == world.TestsBroken:
		return "the tests did not compile or load"
	case result.Status == world.TestsTimeout:
		return "the tests ran out of time"
	case len(result.Failed) > 0:
		return text.Count(len(result.Failed), "test") + " failed: " + text.Line(text.List(result.Failed, mostTests), mostBytes)
	}
	return "the tests failed"
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
