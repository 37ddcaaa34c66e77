package guards

import (
	"fmt"

	"github.com/flowgate/flowgate/engine/flow"
)

// authorship sorts the agent's files by what it may be told to do with them.
type authorship struct {
	Files []string `expr:"files" json:"files"`
	// Named were written by name. Unsure are known only by the time of their change.
	Named  []string `expr:"named" json:"named"`
	Unsure []string `expr:"unsure" json:"unsure"`
	// Uncommitted are the named files, and Loose the others, whose change is not in HEAD.
	Uncommitted []string `expr:"uncommitted" json:"uncommitted"`
	Loose       []string `expr:"unsure_uncommitted" json:"unsure_uncommitted"`
	Shared      []string `expr:"shared" json:"shared"`
	Elsewhere   []string `expr:"elsewhere" json:"elsewhere"`
}

func readAuthorship(scope flow.Scope, state string) (authorship, error) {
	found, err := scope.Authorship(state)
	if err != nil {
		return authorship{}, fmt.Errorf("authored: %w", err)
	}
	a := authorship{[]string{}, []string{}, []string{}, []string{}, []string{}, []string{}, orEmpty(found.Elsewhere)}
	for _, file := range found.Files {
		addIf := func(applies bool, list *[]string) {
			if applies {
				*list = append(*list, file.Path)
			}
		}
		addIf(true, &a.Files)
		addIf(file.Named, &a.Named)
		addIf(!file.Named, &a.Unsure)
		addIf(file.Named && file.Uncommitted, &a.Uncommitted)
		addIf(!file.Named && file.Uncommitted, &a.Loose)
		addIf(file.Shared, &a.Shared)
	}
	return a, nil
}

func authored(scope flow.Scope, state string) ([]string, error) {
	a, err := readAuthorship(scope, state)
	return a.Files, err
}
