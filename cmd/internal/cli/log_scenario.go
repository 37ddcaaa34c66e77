package cli

import (
	"fmt"

	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/engine/sim"
)

// logScenario plays what it prints, so that a scenario which cannot pass is
// never taken for one that does.
func (a *app) logScenario(view runner.View) error {
	replayed, err := sim.Replay(view)
	if err != nil {
		return err
	}
	source := replayed.YAML()
	fmt.Fprint(a.stdout, source)
	scenario, err := sim.Read("stdout", []byte(source), a.runner.Loader())
	if err == nil {
		result := scenario.Play()
		if result.Passed {
			return nil
		}
		err = fmt.Errorf("%s", result.Steps[len(result.Steps)-1].Failures[0])
	}
	fmt.Fprintf(a.stderr, "flowgate: the scenario does not pass as it stands.\n%v\n"+
		"Either the flow or the config has changed, or a guard read what the journal does not keep:\n"+
		"a work file's earlier text, what a tool wrote, or a long variable. Fill that in by hand.\n"+
		"The journal keeps the text of each file that the flow lists under `artifacts`.\n", err)
	return errRefused
}
