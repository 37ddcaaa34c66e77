package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// beforeTool lets the flow react to a tool call, and then checks the call
// against the state that the run has reached.
func (s *step) beforeTool() {
	if s.denyOverreach() {
		return
	}
	s.beginWorkAtCall()
	if s.run.Status != Paused {
		s.judgeCall()
	}
	if s.denyErasing(); s.out.Decision != Refuse {
		s.beginCall()
	}
}

func (s *step) judgeCall() {
	if s.call.unread != nil {
		s.refuse(fmt.Sprintf("%s cannot check this call: %v.", s.place(), s.call.unread), "", "Split it into shorter calls.")
		return
	}
	if s.denySubagentsFire() {
		return
	}
	if !s.isExempt() {
		s.govern()
	}
	if change := s.changesRules(); change != "" && s.out.Decision != Refuse && !s.run.Over() {
		s.decide(Confirm, fmt.Sprintf("%s while %s is under way needs the person's consent.", change, s.run.Frames[0].Flow), "", "")
	}
}

// raiseCall lets the flows react to a tool call that is about to run.
func (s *step) raiseCall() error {
	if s.event.Isolated {
		return nil
	}
	err := s.raiseHook()
	if err == nil && s.entered != notEntered && !s.run.Over() && !s.forwarded {
		// A flow that the call itself has started must not miss it.
		started := slices.DeleteFunc(s.levels(), func(l level) bool { return l.depth <= s.entered })
		_, err = s.raise(s.eventValue(), started)
	}
	return err
}

func (s *step) govern() {
	err := s.raiseCall()
	switch {
	case s.out.Pending:
		s.refuse(s.place()+" is waiting for a result (pending).", err.Error(), "Try this call again to pick it up.")
		return
	case isUnmet(err):
		s.refuse(fmt.Sprintf("%s does not allow %s.", s.place(), s.describeCall()), err.Error(), "Resolve this first, or go on without it."+s.askIfMain())
		return
	case err != nil:
		// A fault in the flow never denies a tool, which the repair may need.
		s.problems = append(s.problems, err.Error())
	}
	if s.run.Over() {
		return
	}
	levels := s.levels()
	for _, level := range levels {
		if what, why := s.forbidden(level); what != "" {
			s.refuse(fmt.Sprintf("%s does not allow %s (%s).", level.name(), what, why), "", s.denialAdvice())
			return
		}
	}
	for _, level := range levels {
		if what, why := s.listed(level, "confirm", level.Confirm); what != "" {
			s.decide(Confirm, fmt.Sprintf("in %s, %s needs the person's consent (%s).", level.name(), what, why), "", "")
			return
		}
	}
}

func (s *step) denialAdvice() string {
	advice := "Go on without it. " + askAdvice
	if s.event.Agent != "" {
		return "Go on without it, or say in your report why it is needed."
	}
	if s.isQuiet() {
		return advice
	}
	return lines(advice, s.waysOut())
}

func (s *step) askIfMain() string {
	if s.event.Agent != "" {
		return ""
	}
	return " " + askAdvice
}

func (s *step) describeCall() string {
	const mostShown = 3
	if len(s.event.Writes) > 0 {
		return "writing " + text.List(s.event.Writes, mostShown)
	}
	return "this " + s.event.Tool + " call"
}

func (s *step) forbidden(level level) (what, why string) {
	if what, why = s.listed(level, "deny", level.Deny); what != "" {
		return what, why
	}
	if allowed, ok := s.entries(level, level.Allow.Tools, true); ok && !slices.ContainsFunc(allowed, s.isTool) {
		return "the tool " + s.event.Tool, only("tools", allowed)
	}
	if allowed, ok := s.entries(level, level.Allow.Write, len(s.event.Writes) > 0); ok {
		if others := glob.Outside(s.event.Writes, allowed); len(others) > 0 {
			return "writing " + others[0], only("write", allowed)
		}
	}
	if allowed, ok := s.entries(level, level.Allow.Shell, s.event.Command != ""); ok {
		for _, call := range s.governedCommands() {
			if !slices.ContainsFunc(allowed, call.Matches) {
				return "running `" + describeCommand(call, allowed) + "`", only("shell", allowed)
			}
		}
	}
	return "", ""
}

// listed finds the part of the tool call that a deny or confirm list names.
func (s *step) listed(level level, key string, policy flow.Policy) (what, why string) {
	tools, _ := s.entries(level, policy.Tools, true)
	if i := slices.IndexFunc(tools, s.isTool); i >= 0 {
		return "the tool " + s.event.Tool, key + ".tools: " + tools[i]
	}
	patterns, _ := s.entries(level, policy.Write, len(s.event.Writes)+len(s.call.vague) > 0)
	for _, pattern := range patterns {
		if hit := s.writeMatching(pattern); hit != "" {
			return "writing " + hit, key + ".write: " + pattern
		}
	}
	commands, _ := s.entries(level, policy.Shell, s.event.Command != "")
	for _, entry := range commands {
		if slices.ContainsFunc(s.call.commands, func(call shell.Call) bool { return !isFlowgate(call) && call.Matches(entry) }) {
			return "running `" + entry + "`", key + ".shell"
		}
	}
	return "", ""
}

// entries renders a policy list if the call needs it. A list that cannot be
// rendered says so and judges nothing.
func (s *step) entries(level level, list []flow.Text, needed bool) ([]string, bool) {
	if list == nil || !needed {
		return nil, false
	}
	rendered, err := s.scopeAt(level.depth).env.List(list)
	if err == nil {
		err = glob.CheckLimit(rendered...)
	}
	if err != nil {
		s.problems = append(s.problems, err.Error())
	}
	return rendered, err == nil
}

// writeMatching returns a written path that fits a pattern. Removing or moving
// a folder writes every file in it.
func (s *step) writeMatching(pattern string) string {
	for i, written := range slices.Concat(s.event.Writes, s.call.vague) {
		if glob.Match(pattern, written) {
			return written
		}
		if isVague := i >= len(s.event.Writes); s.event.Command == "" || written == "." || !isVague && !s.world.Stat(written).IsDir {
			continue
		}
		inside, _ := s.world.Glob(written + "/**/*")
		if i := slices.IndexFunc(inside, func(file string) bool { return glob.Match(pattern, file) }); i >= 0 {
			return inside[i]
		}
	}
	return ""
}

// isTool matches the host's name for the tool, with * for any text, as in
// "mcp__github__*".
func (s *step) isTool(entry string) bool {
	matched, _ := path.Match(strings.ToLower(entry), strings.ToLower(s.event.Tool))
	return matched
}

// describeCommand gives as much of a command as sets it apart from the allowed
// ones. Its other words may be a file's text.
func describeCommand(call shell.Call, allowed []string) string {
	sameProgram := func(entry string) bool { return strings.HasPrefix(entry, call.Program()+" ") }
	if len(call.Words) > 1 && slices.ContainsFunc(allowed, sameProgram) {
		return text.Line(call.Program()+" "+call.Words[1], conditionBytes)
	}
	return text.Line(call.Program(), conditionBytes)
}

func only(key string, allowed []string) string {
	const mostShown = 10
	if len(allowed) == 0 {
		return "allow." + key + " is empty"
	}
	return "allow." + key + ": only " + text.List(allowed, mostShown)
}
