package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/internal/sessionlog"
	"github.com/flowgate/flowgate/internal/text"
)

// turn is all that happened from one prompt to the next.
type turn struct {
	name          string
	edits         bool
	interruptions []string
	suiteRuns     int
	contextBytes  int
}

type payload struct {
	Event   string          `json:"hook_event_name"`
	Session string          `json:"session_id"`
	Dir     string          `json:"cwd"`
	Agent   string          `json:"agent_id,omitempty"`
	Source  string          `json:"source,omitempty"`
	Prompt  string          `json:"prompt,omitempty"`
	Tool    string          `json:"tool_name,omitempty"`
	Call    string          `json:"tool_use_id,omitempty"`
	Input   json.RawMessage `json:"tool_input,omitempty"`
}

type reply struct {
	Decision string `json:"decision"`
	Reason   string `json:"reason"`
	Specific struct {
		Decision string `json:"permissionDecision"`
		Reason   string `json:"permissionDecisionReason"`
		Context  string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

// player is the host of one session.
type player struct {
	project
	turns  []*turn
	denied map[string]bool
	// counted is how many runs of the suite belong to turns already.
	counted int
}

func play(binary, flow, log string, withText bool, events []sessionlog.Event) ([]*turn, error) {
	if events[0].Dir == "" {
		return nil, errors.New("the log does not name the session's folder")
	}
	scratch, err := os.MkdirTemp("", "playlogs-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	p := &player{denied: map[string]bool{}}
	p.project = project{binary: binary, scratch: scratch, root: filepath.Join(scratch, "project"), recorded: events[0].Dir, withText: withText}
	if err := p.create(flow, events); err != nil {
		return nil, err
	}
	for i, event := range events {
		if i == 0 || event.Kind == sessionlog.Prompt {
			p.turns = append(p.turns, &turn{name: fmt.Sprintf("%s, turn %d", log, len(p.turns)+1)})
		}
		if i == 0 {
			if err := p.hook(sessionlog.Event{Host: event.Host, Session: event.Session, Dir: event.Dir}, "SessionStart", "startup"); err != nil {
				return nil, err
			}
		}
		if err := p.play(event); err != nil {
			return nil, err
		}
	}
	return p.turns, nil
}

func (p *player) turn() *turn { return p.turns[len(p.turns)-1] }

func (p *player) play(event sessionlog.Event) error {
	switch event.Kind {
	case sessionlog.Prompt:
		return p.hook(event, "UserPromptSubmit", "")
	case sessionlog.BeforeTool:
		return p.beginCall(event)
	case sessionlog.AfterTool:
		return p.finishCall(event)
	case sessionlog.Compaction:
		return errors.Join(p.hook(event, "PreCompact", ""), p.hook(event, "SessionStart", "compact"))
	}
	if event.Interrupted {
		return nil
	}
	return p.hook(event, "Stop", "")
}

// beginCall plays a person who consents when asked, since the log shows that the
// call went ahead. A host that cannot ask needs their reply, and the call again.
func (p *player) beginCall(event sessionlog.Event) error {
	if err := p.hook(event, "PreToolUse", ""); err != nil || !p.denied[event.Call] {
		return err
	}
	if met := p.turn().interruptions; !strings.Contains(met[len(met)-1], "(confirm.once)") {
		return nil
	}
	delete(p.denied, event.Call)
	consent := sessionlog.Event{Host: event.Host, Session: event.Session, Dir: event.Dir, Text: "allow"}
	return errors.Join(p.hook(consent, "UserPromptSubmit", ""), p.hook(event, "PreToolUse", ""))
}

func (p *player) finishCall(event sessionlog.Event) error {
	edits := p.edits(event)
	p.turn().edits = p.turn().edits || len(edits) > 0
	// The log does not show a Codex subagent's end, and no stop is judged while one works.
	if p.denied[event.Call] || strings.HasSuffix(event.Tool, "spawn_agent") {
		return nil
	}
	for _, e := range edits {
		if err := p.apply(e); err != nil {
			return err
		}
	}
	if event.Failed && event.Host == "claude" {
		return p.hook(event, "PostToolUseFailure", "")
	}
	return p.hook(event, "PostToolUse", "")
}

// hook calls the binary once, and puts what that cost on the turn.
func (p *player) hook(event sessionlog.Event, name, source string) error {
	call := payload{name, event.Session, p.dir(event), event.Agent, source, event.Text, event.Tool, event.Call, p.input(event)}
	data, err := json.Marshal(call)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(call.Dir, 0o755); err != nil {
		return err
	}
	out, err := p.run(data, p.binary, "hook", event.Host)
	if err != nil {
		return err
	}
	var r reply
	if len(out) > 0 {
		if err := json.Unmarshal(out, &r); err != nil {
			return fmt.Errorf("the reply to %s is not JSON: %s", name, out)
		}
	}
	t, reason := p.turn(), r.Reason+r.Specific.Reason
	t.contextBytes += len(reason) + len(r.Specific.Context)
	if decision := cmp.Or(r.Decision, r.Specific.Decision); decision != "" && decision != "allow" {
		p.denied[event.Call] = decision == "deny"
		what := strings.TrimSpace(fmt.Sprintf("%s at %s %s %s", decision, name, event.Tool, text.Line(string(call.Input), 300)))
		t.interruptions = append(t.interruptions, what+"\n"+text.Indent(reason, "  "))
	}
	runs, err := p.suiteRuns()
	t.suiteRuns += runs - p.counted
	p.counted = runs
	return err
}
