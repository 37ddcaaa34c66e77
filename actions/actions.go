// Package actions holds what a flow's `do` and `enter` can ask for.
package actions

import "github.com/flowgate/flowgate/engine/flow"

// All returns the built-in actions.
func All() []flow.Action {
	return []flow.Action{set(), say(), notify(), run(), write(), update(), mark(), remove(), note(), add(), discard(), approve()}
}
