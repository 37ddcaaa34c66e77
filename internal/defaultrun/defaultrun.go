// Package defaultrun says when a session with no run gets the default flow. Hooks and replay must agree on that.
package defaultrun

import (
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

// BeginsAt reports whether an event begins the default flow.
func BeginsAt(event engine.Event) bool {
	if event.Name != flow.BeforeTool {
		return event.Name == flow.Prompt || event.Name == flow.PlanAccepted
	}
	isOwnCommand := strings.HasPrefix(event.Command, "flowgate ") || strings.Contains(event.Command, "flowgate start")
	// `flowgate hook` could speak as the person, which the default run then refuses.
	return event.Kind != engine.KindRead && !event.Inert && (!isOwnCommand || strings.Contains(event.Command, " hook"))
}
