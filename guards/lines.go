package guards

import (
	"fmt"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/guards/internal/data"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/text"
)

// ofGlobs makes a function of globs, which are nil when left out.
func ofGlobs[T any](name string, needs flow.Need, call func(flow.Scope, []string) (T, error)) flow.Function {
	return flow.Function{
		Name: name, Needs: needs, Signatures: []any{new(func(...any) T)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			globs, err := paths(name, args)
			if err != nil {
				return nil, err
			}
			if len(args) > 0 {
				globs = orEmpty(globs)
			}
			result, err := call(scope, globs)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return result, nil
		},
	}
}

func diff(scope flow.Scope, globs []string) (world.Diff, error) {
	found, err := scope.Diff(globs)
	found.Added, found.Removed = orEmpty(found.Added), orEmpty(found.Removed)
	return found, err
}

func branchChanged(scope flow.Scope, globs []string) ([]string, error) {
	base, err := scope.World().Branched()
	if err != nil {
		return nil, err
	}
	return changedSince(scope, base, globs)
}

func changedSince(scope flow.Scope, base world.Snapshot, globs []string) ([]string, error) {
	changed, err := scope.World().Changed(base)
	changed = slices.DeleteFunc(slices.Clone(changed), func(path string) bool { return !glob.Selects(globs, path) })
	return glob.Outside(changed, scope.Artifacts()), err
}

func branchDiff(scope flow.Scope, globs []string) (world.Diff, error) {
	base, err := scope.World().Branched()
	if err != nil {
		return world.Diff{}, err
	}
	changed, err := changedSince(scope, base, globs)
	if err != nil {
		return world.Diff{}, err
	}
	before, err := scope.World().TextsAt(base, changed)
	if err != nil {
		return world.Diff{}, err
	}
	return world.Compare(scope.World(), changed, before)
}

// baseData is data() for a file as it was where the branch began.
func baseData(scope flow.Scope, path string) (any, error) {
	base, err := scope.World().Branched()
	if err != nil {
		return nil, fmt.Errorf("base_data: %w", err)
	}
	path = inProject(scope.World(), path)
	texts, err := scope.World().TextsAt(base, []string{path})
	if err != nil {
		return nil, fmt.Errorf("base_data: %w", err)
	}
	value, err := data.Read(source.File{Path: path, Text: text.Decode(texts[path])})
	if err != nil {
		return nil, fmt.Errorf("where the branch began, %w", err)
	}
	return value, nil
}

func reads(scope flow.Scope) ([]string, error) { return orEmpty(scope.Reads()), nil }
