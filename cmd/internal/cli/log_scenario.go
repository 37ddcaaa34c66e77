package cli

import (
	"errors"

	"github.com/flowgate/flowgate/engine/runner"
)

func (a *app) logScenario(runner.View) error {
	return errors.New("the scenario format needs the simulator")
}
