package guards

import (
	"fmt"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
)

func changed(scope flow.Scope, state string) ([]string, error) {
	since, err := scope.Baseline(state)
	if err != nil {
		return nil, fmt.Errorf("changed: %w", err)
	}
	names, err := scope.World().Changed(since)
	if err != nil {
		return nil, fmt.Errorf("changed: %w", err)
	}
	return glob.Outside(names, scope.Artifacts()), nil
}

func work(scope flow.Scope, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return []string{}, nil
	}
	names, err := scope.World().Work(glob.Outside(paths, scope.Artifacts()))
	if err != nil {
		return nil, fmt.Errorf("work: %w", err)
	}
	return orEmpty(names), nil
}

func commits(scope flow.Scope, state string) ([]world.Commit, error) {
	since, err := scope.Baseline(state)
	if err != nil {
		return nil, fmt.Errorf("commits: %w", err)
	}
	made, err := scope.World().Commits(since)
	if err != nil {
		return nil, fmt.Errorf("commits: %w", err)
	}
	all := make([]world.Commit, len(made))
	for i, commit := range made {
		commit.Files = orEmpty(commit.Files)
		all[i] = commit
	}
	return all, nil
}

func fresh(scope flow.Scope, path string) (bool, error) {
	why, err := scope.Staleness(path)
	if err != nil {
		return false, fmt.Errorf("fresh: %w", err)
	}
	return holdsUnless(scope, why), nil
}

func ran(scope flow.Scope, line string) (bool, error) {
	why, err := scope.WhyNotRun(line)
	if err != nil {
		return false, fmt.Errorf("ran: %w", err)
	}
	return holdsUnless(scope, why), nil
}

// holdsUnless is true when there is no reason against, and otherwise notes the reason.
func holdsUnless(scope flow.Scope, why string) bool {
	if why != "" {
		scope.Note(why)
	}
	return why == ""
}
