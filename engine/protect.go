package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
)

// Protect judges a tool call of a session that has no run, while another
// session has one: it may not run the person's commands or touch the state.
func Protect(event Event, w world.World) Outcome {
	s := newStep(nil, Run{}, event, w)
	s.readToolCall()
	s.denyOverreach()
	s.denyErasing()
	return s.out
}

// denyOverreach keeps the agent from acting as the person. The environment
// cannot tell the two apart, so this hook is the only place that can.
func (s *step) denyOverreach() bool {
	for _, command := range s.flowgateCommands() {
		switch command {
		case "init", "hook", "approve", "pause", "goto", "reload", "abort", "__work":
			s.refuse("`flowgate "+command+"` is the person's command, not yours.", "",
				"They can run it themselves. "+askAdvice)
			return true
		}
	}
	reachesState := func(pattern string) bool {
		return world.IsState(pattern) || strings.HasPrefix(pattern, ".") && (glob.Match(pattern, ".flowgate") || glob.Match(pattern, world.StateDir))
	}
	if slices.ContainsFunc(s.call.private, world.IsState) || slices.Contains(s.event.Writes, ".flowgate") || slices.ContainsFunc(s.call.vague, reachesState) {
		s.refuse("only flowgate writes to "+world.StateDir+".", "", "`flowgate status` shows the run and its ways out.")
		return true
	}
	return false
}

// denyErasing comes after a flow's own policy, which may have more to say of the call.
func (s *step) denyErasing() {
	if s.out.Decision != Refuse && slices.ContainsFunc(s.call.commands, s.erasesState) {
		s.refuse("this would erase the run, which is kept in the ignored folder "+world.StateDir+".", "",
			"Leave that out, as with `git clean -x -e .flowgate`, or name the paths that you mean.")
	}
}

// erasesState reports whether a git command would take the ignored state folder with it.
func (s *step) erasesState(call shell.Call) bool {
	switch {
	case call.Matches("git clean -n"), call.Matches("git clean --dry-run"):
		return false
	case call.Matches("git clean -x"):
		if slices.ContainsFunc(call.Words, func(word string) bool {
			return strings.Contains(word, ".flowgate") && !slices.Contains(call.Operands(), word)
		}) {
			return false
		}
	case call.Matches("git clean -X"):
	case call.Matches("git stash -a"), call.Matches("git stash --all"):
		return true
	default:
		return false
	}
	paths := call.Paths()
	if len(paths) == 1 {
		// With no path it cleans the folder that it runs in.
		paths = append(paths, path.Dir(paths[0]))
	}
	return slices.ContainsFunc(paths[1:], func(name string) bool {
		resolved, inside := s.world.Resolve(name)
		return inside && (glob.Match(resolved, ".flowgate") || glob.Match(resolved, world.StateDir)) || !inside && strings.HasSuffix(name, "..")
	})
}

// denySubagentsFire keeps the events that are the main agent's from a subagent.
// Only the hook knows whose shell a command runs in.
func (s *step) denySubagentsFire() bool {
	for _, call := range s.call.commands {
		if s.event.Agent == "" || subcommand(call) != "fire" {
			continue
		}
		for _, name := range call.Operands() {
			if event, _, _ := s.declaration(name); event.MainOnly {
				s.refuse(name+" is the main agent's to send, not a subagent's.", "", "Go on with your task, and say in your report if it is needed.")
				return true
			}
		}
	}
	return false
}

// changesRules says how a tool call would change the process itself, or "".
func (s *step) changesRules() string {
	for _, command := range s.flowgateCommands() {
		if command == "start" || command == "eject" {
			return "running `flowgate " + command + "`"
		}
	}
	rules := []string{".flowgate/flows/**", ".flowgate/config.yaml", ".flowgate/config.local.yaml"}
	if !s.event.KeepsHooks {
		rules = append(rules, s.program.Library.Settings...)
	}
	for _, path := range s.event.Writes {
		if glob.MatchAny(rules, path) || slices.ContainsFunc(rules, func(rule string) bool { return strings.HasPrefix(rule, path+"/") }) {
			return "changing " + path
		}
	}
	// The person's own flows and settings lie outside the project.
	for _, path := range s.call.outside {
		if slices.ContainsFunc(append(rules, "flowgate/flows/**"), func(rule string) bool { return glob.Match("**/"+rule, strings.TrimPrefix(path, "/")) }) {
			return "changing " + path
		}
	}
	return ""
}

// flowgateCommands names the flowgate commands that a shell line would carry
// out. One that only asks for help or a dry run does not count.
func (s *step) flowgateCommands() []string {
	var names []string
	for _, call := range s.call.commands {
		if name := subcommand(call); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func subcommand(call shell.Call) string {
	if !isFlowgate(call) {
		return ""
	}
	name, harmless := "", false
	for words := call.Words[1:]; len(words) > 0; words = words[1:] {
		word := words[0]
		flag, value, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
		switch {
		case word == "--" && name == "" && len(words) > 1:
			name = words[1]
			fallthrough
		case word == "--":
			words = words[:1]
		case !strings.HasPrefix(word, "-"):
			if name == "" {
				name = word
			}
		case flag == "dry-run" || flag == "help" || flag == "h":
			harmless = value == "" || value == "true"
		case (flag == "C" || flag == "run" || flag == "flow" || flag == "host") && !strings.Contains(word, "=") && len(words) > 1:
			words = words[1:]
		}
	}
	if harmless {
		return ""
	}
	return name
}

func isFlowgate(call shell.Call) bool { return call.Program() == "flowgate" }

// isExempt reports whether a tool call is none of a flow's business: only
// flowgate's commands, which are the way out of any state, or only a write
// outside the work.
func (s *step) isExempt() bool {
	if len(s.event.Writes) > 0 {
		return false
	}
	if s.event.Kind == KindWrite {
		return len(s.call.outside)+len(s.call.private) > 0
	}
	return slices.ContainsFunc(s.call.commands, isFlowgate) && len(s.governedCommands()) == 0
}

// governedCommands are the commands of a shell line that an allow list must name.
func (s *step) governedCommands() []shell.Call {
	return slices.DeleteFunc(slices.Clone(s.call.commands), func(call shell.Call) bool {
		return isFlowgate(call) || call.Plumbing
	})
}
