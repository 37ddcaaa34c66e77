package workspace

import "github.com/flowgate/flowgate/engine/internal/workspace/tree"

// Findings is what a Workspace has learned of the disk and another may use, so that
// the rules and the run of one hook call need not both look.
type Findings struct {
	statuses tree.Statuses
	located  map[pathFrom]location
	// written has the absolute paths that the call is already noted to have written.
	written map[string]bool
}

type pathFrom struct{ home, path string }

// NewFindings is for one hook call.
func NewFindings() *Findings {
	return &Findings{statuses: tree.Statuses{}, located: map[pathFrom]location{}, written: map[string]bool{}}
}
