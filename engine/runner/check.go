package runner

import (
	"errors"
	"fmt"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/world"
)

// Checked is how a diff stands to the standing rules.
type Checked struct {
	// Files counts the changed files, and Rules the rules that are not off.
	Files, Rules int
	// Folder is the project, from the top of its repository.
	Folder   string
	Breaches []engine.Breach
	Skipped  []engine.Skipped
}

// Check applies the standing rules to what has changed since the work left a
// ref, and takes them from that ref. With no ref it takes them from the
// checkout, and judges what is staged or else the whole branch.
func (r *Runner) Check(ref string, staged bool) (Checked, error) {
	loader := r.Loader()
	if ref != "" {
		var err error
		if loader.Root, loader.Committed, err = workspace.ProjectAt(r.Dir, ref); err != nil {
			return Checked{}, err
		}
	}
	home := loader.Root
	rules, err := loader.Rules()
	if err != nil && ref != "" {
		return Checked{}, fmt.Errorf("the rules of %s do not load:\n%w", ref, err)
	} else if err != nil {
		return Checked{}, err
	}
	options := workspace.Options{Root: home, Dir: r.Dir, Commands: rules.Config.Commands, Worker: r.Worker}
	options.MayRun, _ = r.gates(storedRun{home: home}, rules.Config)
	review, err := workspace.NewReview(options, ref, staged)
	if err != nil {
		return Checked{}, err
	}
	changed, err := review.Changed(review.Since)
	if err != nil {
		return Checked{}, err
	}
	checked := Checked{Files: len(changed), Folder: workspace.PathInRepository(home)}
	for _, rule := range rules.Flow(rules.Root).Rules {
		if rule.Mode != flow.Off {
			checked.Rules++
		}
	}
	tries := attempts{space: review.Workspace}
	for ; tries.pending == nil; r.await(&tries) {
		if checked.Breaches, checked.Skipped, err = engine.CheckWork(rules, review.Since, review); !errors.Is(err, world.ErrNotRun) {
			return checked, err
		}
	}
	return checked, tries.pending
}
