package replay

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/sessionlog"
	"github.com/flowgate/flowgate/internal/shell"
)

// session plays the host: it turns a log's events into the payloads of hooks,
// and carries out the calls that go ahead.
type session struct {
	gates
	tally *tally
	// recorded is the log's event in hand.
	recorded sessionlog.Event
	// refused holds the calls that flowgate would have refused and whose end is still to come.
	refused map[string]bool
	// working holds the subagents at work.
	working map[string]bool
	// loggedBranch and worktree are where the log last said that the main agent was.
	loggedBranch, worktree string
	// asked is the line under confirm.once that waits for the person, and allowed those that they have let pass.
	asked   consent
	allowed map[consent]bool
	// held is set while the last thing that the main agent did was a refused stop.
	held bool
}

// consent covers one shell line in one place.
type consent struct{ line, dir, branch string }

// payload is a hook's, in the form that Claude Code and Codex share.
type payload struct {
	Hook      string          `json:"hook_event_name"`
	Session   string          `json:"session_id"`
	Agent     string          `json:"agent_id,omitempty"`
	AgentType string          `json:"agent_type,omitempty"`
	Source    string          `json:"source,omitempty"`
	Mode      string          `json:"permission_mode,omitempty"`
	Prompt    string          `json:"prompt,omitempty"`
	Reply     string          `json:"last_assistant_message,omitempty"`
	Tool      string          `json:"tool_name,omitempty"`
	Input     json.RawMessage `json:"tool_input,omitempty"`
	Response  struct {
		Answers map[string]string `json:"answers,omitempty"`
		Plan    string            `json:"plan,omitempty"`
	} `json:"tool_response,omitzero"`
}

// translate has the host's own adapter read a hook's payload. The event has no name
// if there is none. Of a hook that stands for two events, it sends the first itself.
func (s *session) translate(p payload) engine.Event {
	if p.Session, p.Agent = "replay", s.recorded.Agent; p.Agent != "" {
		p.AgentType = cmp.Or(s.recorded.AgentType, "subagent")
	}
	if s.recorded.Planning {
		p.Mode = "plan"
	}
	// The reader yields only JSON objects and hosts that exist.
	data, _ := json.Marshal(p)
	call, _ := hosts.Recorded(s.recorded.Host, data)
	if call == nil {
		return engine.Event{}
	}
	if call.First != nil {
		s.send(*call.First)
	}
	event := call.Event
	if s.recorded.Host == "codex" && event.Command != "" {
		// The adapter goes by this system, which need not be the log's.
		if event.Shell = string(shell.POSIX); !strings.HasPrefix(s.project.root, "/") {
			event.Shell = string(shell.PowerShell)
		}
	}
	event.Isolated = p.Agent != "" && s.project.worktree() != "" && s.project.worktree() != s.worktree
	return event
}

func (s *session) raise(p payload) engine.Outcome { return s.send(s.translate(p)) }

func (s *session) send(event engine.Event) engine.Outcome {
	if event.Name == "" && !event.Human {
		return engine.Outcome{}
	}
	outcome, isSure := s.judge(event)
	for _, what := range s.project.guessed {
		s.tally.notJudged(what)
	}
	if isSure {
		s.tally.judged(s.recorded, event, outcome)
	} else if event.Name == flow.BeforeTool {
		return engine.Outcome{}
	}
	return outcome
}

func (s *session) play(recorded sessionlog.Event) {
	isFirst := s.recorded.Kind == ""
	s.follow(recorded)
	if isFirst {
		s.raise(payload{Hook: "SessionStart", Source: "startup"})
	}
	if recorded.Kind == sessionlog.Prompt || isFirst {
		s.tally.beginTurn()
	}
	wasHeld := s.held
	s.held = s.held && recorded.Agent != ""
	switch recorded.Kind {
	case sessionlog.Prompt:
		s.prompt(wasHeld)
	case sessionlog.BeforeTool:
		s.beforeTool()
	case sessionlog.AfterTool:
		s.afterTool()
	case sessionlog.Stop:
		s.stop()
	case sessionlog.Compaction:
		s.raise(payload{Hook: "PreCompact"})
		s.raise(payload{Hook: "SessionStart", Source: "compact"})
	case sessionlog.SubagentStart:
		s.working[recorded.Agent] = true
		s.raise(payload{Hook: "SubagentStart"})
	case sessionlog.SubagentStop:
		if delete(s.working, recorded.Agent); !recorded.Interrupted {
			s.raise(payload{Hook: "SubagentStop", Reply: recorded.Text})
		}
	}
}

// follow brings the project to the folder, branch and time of an event.
func (s *session) follow(recorded sessionlog.Event) {
	p := s.project
	s.recorded, p.dir = recorded, slashed(cmp.Or(recorded.Dir, p.root))
	if recorded.Time.After(p.clock) {
		p.clock = recorded.Time
	}
	if recorded.Agent != "" {
		return
	}
	// Codex names the branch only at the beginning, so a name that is no news must not undo a switch.
	if s.worktree = p.worktree(); recorded.Branch != s.loggedBranch {
		if s.loggedBranch = recorded.Branch; recorded.Branch == "HEAD" {
			recorded.Branch = ""
		}
		p.switchTo(recorded.Branch)
	}
}

func (s *session) prompt(wasHeld bool) {
	if wasHeld {
		// The recorded agent never heard the refusal. Left open, its work would be held against every later turn.
		s.judge(engine.Event{Name: engine.RunAbort, Unheard: true})
	}
	clear(s.working)
	if plan := s.recorded.Plan; plan != "" {
		s.send(engine.Event{Name: flow.PlanAccepted, Text: plan})
		return
	}
	event := s.translate(payload{Hook: "UserPromptSubmit", Prompt: s.recorded.Text})
	if s.asked.line != "" && strings.EqualFold(strings.Trim(event.Text, " \t\r\n.!\"`"), "allow") {
		s.allowed[s.asked] = true
	}
	s.asked = consent{}
	if command, ok := s.setup.PromptCommand(event); !ok {
		s.send(event)
	} else if command.Name == engine.RunStart {
		s.send(command)
		s.judge(engine.Event{Name: engine.RunPrompted, Unheard: true})
	} else {
		s.judge(engine.Event{Name: engine.RunPrompted, Unheard: true})
		s.send(command)
	}
}

func (s *session) beforeTool() {
	const mostRefused = 1024
	p, recorded := s.project, s.recorded
	event := s.translate(payload{Hook: "PreToolUse", Tool: recorded.Tool, Input: recorded.Input})
	if len(event.Writes) > 0 || strings.ContainsAny(event.Command, ">|") {
		p.foresee(p.effectOf(event), recorded.Result)
	}
	here := consent{event.Command, p.dir, p.branch}
	event.Consented = s.allowed[here]
	// Only the file as it then was could tell, and most such edits add a permission.
	if event.KeepsHooks = recorded.Host == "claude" && slices.ContainsFunc(event.Writes, isClaudeSettings); event.KeepsHooks {
		s.tally.notJudged(hostSettings)
	}
	switch outcome := s.send(event); {
	case outcome.Decision == engine.Refuse:
		if len(s.refused) == mostRefused {
			clear(s.refused)
		}
		s.refused[recorded.Call] = true
	case outcome.Decision == engine.Confirm && outcome.Refusal.Rule == "confirm.once":
		s.asked = here
	}
}

func isClaudeSettings(name string) bool {
	name = "/" + slashed(name)
	return strings.HasSuffix(name, "/.claude/settings.json") || strings.HasSuffix(name, "/.claude/settings.local.json")
}

// afterTool takes a call that ran as the person's yes to any question about it.
func (s *session) afterTool() {
	p, recorded := s.project, s.recorded
	wasRefused := s.refused[recorded.Call]
	if delete(s.refused, recorded.Call); recorded.Denied {
		return
	}
	call := payload{Hook: "PostToolUse", Tool: recorded.Tool, Input: recorded.Input}
	if call.Response.Answers, call.Response.Plan = recorded.Answers, recorded.Plan; recorded.Failed && recorded.Host == "claude" {
		call.Hook = "PostToolUseFailure"
	}
	event := s.translate(call)
	effect := p.effectOf(event)
	happened := effect.happened(recorded.Result)
	if event.Failed = recorded.Failed; happened && slices.ContainsFunc(effect.writes, p.isWork) {
		s.tally.edited()
	}
	if wasRefused {
		return
	}
	if before := p.now; happened && !event.Isolated {
		if p.apply(effect, recorded.Result); event.Failed && p.now != before {
			s.tally.notJudged(failedLine)
		}
	}
	if !event.Failed && event.Command != "" && event.Command == s.asked.line {
		s.allowed[s.asked], s.asked = true, consent{}
	}
	for _, command := range effect.commands {
		if command.Program() == "flowgate" {
			s.send(s.setup.ShellCommand(command.Words[1:]))
		}
	}
	s.send(event)
}

func (s *session) stop() {
	// An agent that stops while its subagents work is only waiting for them.
	if s.recorded.Interrupted || len(s.working) > 0 {
		return
	}
	if s.project.ranScript {
		s.project.ranScript = false
		s.tally.notJudged(scriptChanges)
	}
	s.held = s.raise(payload{Hook: "Stop", Reply: s.recorded.Text}).Decision == engine.Refuse
}
