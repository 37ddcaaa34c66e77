package runner

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/internal/text"
)

const consentsVersion = 1

// consents is what a session's person has said to the commands under
// confirm.once. It belongs to the session because each turn may be a new run.
type consents struct {
	Version int `json:"version"`
	// Asked is the call that was last left to the person.
	Asked consent   `json:"asked,omitzero"`
	Given []consent `json:"given,omitempty"`
}

// consent covers one shell line in one place. The same words push something
// else in another folder or on another branch.
type consent struct {
	Line   string `json:"line"`
	Dir    string `json:"dir"`
	Branch string `json:"branch"`
}

// withConsents delivers a call, and keeps the session's consents in step with it.
// If they cannot be read or stored, the person is only asked again.
func (r *Runner) withConsents(call HookCall, deliver func(HookCall) (Result, error)) (Result, error) {
	event := call.Event
	if r.Session == "" || event.Command == "" && event.Name != flow.Prompt {
		return deliver(call)
	}
	home, inProject := first(r.projects())
	if !inProject {
		return deliver(call)
	}
	memo := store.Open(home).Consents(r.Session)
	var known consents
	if data, found := memo.Read(); found && (json.Unmarshal([]byte(data), &known) != nil || known.Version != consentsVersion) {
		known = consents{}
	}
	if event.Name == flow.BeforeTool && slices.ContainsFunc(known.Given, func(given consent) bool { return given.Line == event.Command }) {
		here, err := r.consentFor(home, event.Command)
		call.Event.Consented = err == nil && slices.Contains(known.Given, here)
	}
	result, err := deliver(call)
	if err != nil || r.DryRun {
		return result, err
	}

	asked := known.Asked
	switch {
	case result.Outcome.Decision == engine.Confirm && result.Outcome.Refusal.Rule == "confirm.once":
		known.Asked, _ = r.consentFor(home, event.Command)
	case asked.Line == "":
	case event.Name == flow.Prompt:
		known.Asked = consent{}
		if strings.EqualFold(strings.Trim(event.Text, " \t\r\n.!\"`"), "allow") {
			known.Given = append(known.Given, asked)
			result.Outcome.ToAgent = fmt.Sprintf("flowgate: the person allows this line; run it again as it was: %s\n%s",
				text.Line(asked.Line, 300), result.Outcome.ToAgent)
		}
	case event.Name == flow.AfterTool && call.Asks && !event.Failed && event.Command == asked.Line:
		// The host put the question, and the call has run.
		known.Asked, known.Given = consent{}, append(known.Given, asked)
	}
	if known.Asked != asked {
		known.Version = consentsVersion
		data, _ := json.Marshal(known) // It holds only text and a number.
		_ = memo.Put(string(data))
	}
	return result, nil
}

func (r *Runner) consentFor(home, line string) (consent, error) {
	space := workspace.New(workspace.Options{Root: workspace.Checkout(home, r.Dir), Home: home, Dir: r.Dir, ReadOnly: true})
	branch, err := space.Branch()
	if err != nil {
		return consent{}, err
	}
	return consent{Line: line, Dir: r.Dir, Branch: branch}, nil
}
