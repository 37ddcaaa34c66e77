package runner

import (
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
)

// defaultProgram gives the config's default flow with its pin, or nil if there
// is none. Most prompts start it, so it is compiled only when its files change.
func (r *Runner) defaultProgram(home string, keep bool) (program *flow.Program, pin []byte, err error) {
	loader, state := r.loaderAt(home), store.Open(home)
	pin = state.Compiled(store.DefaultFlow)
	if program, err = flow.DecodeProgram(pin, loader.Library); err == nil && !loader.Stale(program) {
		return program, pin, nil
	}
	config, err := loader.Config()
	if err != nil || config.Default == "" {
		return nil, nil, err
	}
	if program, err = loader.Load(config.Default); err != nil {
		return nil, nil, err
	}
	if pin = program.Encode(); keep {
		_ = state.SaveCompiled(store.DefaultFlow, pin) // It is then compiled for each run.
	}
	return program, pin, nil
}
