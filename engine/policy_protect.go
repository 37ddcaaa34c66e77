package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/statedir"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
)

// overreach keeps the agent from acting as the person. The environment cannot
// tell the two apart, so this hook is the only place that can.
func (p policy) overreach() *Refusal {
	allows, writesState := p.reachesOutsideState()
	if allows || slices.Contains(p.flowgateCommands(), "allow") {
		return &Refusal{Kind: byPersonsCommand, Subject: "allow"}
	}
	for _, command := range p.flowgateCommands() {
		switch command {
		case "init", "hook", "approve", "pause", "goto", "reload", "abort", "prune", "__work":
			return &Refusal{Kind: byPersonsCommand, Subject: command}
		}
	}
	if writesState {
		return &Refusal{Kind: byStateWrite, Subject: "its state folder"}
	}
	reachesState := func(pattern string) bool {
		return world.IsState(pattern) || strings.HasPrefix(pattern, ".") && (glob.Match(pattern, ".flowgate") || glob.Match(pattern, world.StateDir))
	}
	if slices.ContainsFunc(p.call.private, world.IsState) || slices.Contains(p.event.Writes, ".flowgate") || slices.ContainsFunc(p.call.vague, reachesState) {
		return &Refusal{Kind: byStateWrite}
	}
	return nil
}

// reachesOutsideState looks at writes to what flowgate keeps outside the project: the
// person's allowances, and the state of a worktree or of a project that has no .flowgate.
func (p policy) reachesOutsideState() (allowances, state bool) {
	spelled := func(path string) string { return strings.ToLower(strings.ReplaceAll(path, `\`, "/")) + "/" }
	// A variable may hide the beginning of the path.
	allowances = (p.call.hidden || len(p.call.given) > 0) && strings.Contains(spelled(p.event.Command), "flowgate/allowed")
	for _, given := range p.call.given {
		if !strings.Contains(spelled(given), "flowgate") {
			continue
		}
		written, _ := p.world.Resolve(shell.ExpandHome(given, p.world.Env))
		state = state || strings.Contains(spelled(written), ".git/flowgate/")
		personal := statedir.PersonalIn(p.world.Env("XDG_STATE_HOME"), cmp.Or(p.world.Env("HOME"), p.world.Env("USERPROFILE")))
		if personal == "" {
			continue
		}
		personal, _ = p.world.Resolve(personal)
		if below, isPersonal := strings.CutPrefix(spelled(written), spelled(personal)); isPersonal {
			isState := strings.HasPrefix(below, statedir.KeptProjects+"/")
			allowances, state = allowances || !isState, state || isState
		}
	}
	return allowances, state
}

func (p policy) erasing() *Refusal {
	if !p.event.StateOutsideProject && slices.ContainsFunc(p.call.commands, p.erasesState) {
		return &Refusal{Kind: byStateErase}
	}
	return nil
}

// erasesState reports whether a git command would take the ignored state folder with it.
func (p policy) erasesState(call shell.Call) bool {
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
		resolved, inside := p.world.Resolve(name)
		return inside && (glob.Match(resolved, ".flowgate") || glob.Match(resolved, world.StateDir)) || !inside && strings.HasSuffix(name, "..")
	})
}

// unjudgeable refuses a call before any flow hears of it: a line that is too long
// to read, or a subagent's `fire` of an event that is the main agent's. Only the
// hook knows whose shell a command runs in.
func (p policy) unjudgeable() *Refusal {
	if p.call.unread != nil {
		return &Refusal{Kind: byUnreadable, Detail: p.call.unread.Error()}
	}
	for _, call := range p.call.commands {
		if p.event.Agent == "" || subcommand(call) != "fire" {
			continue
		}
		for _, name := range call.Operands() {
			if event, _, _ := p.declaration(name); event.MainOnly || p.event.Isolated {
				return &Refusal{Kind: byMainsEvent, Subject: name}
			}
		}
	}
	return nil
}

// processEdit leaves to the person a call that would change the process itself.
func (p policy) processEdit() *Refusal {
	ask := func(list, subject string) *Refusal {
		return &Refusal{Kind: byProcessEdit, Rule: list, Subject: subject, confirm: true}
	}
	for _, command := range p.flowgateCommands() {
		if (command == "start" || command == "eject") && !p.isWatch() {
			return ask(shellList, "flowgate "+command)
		}
	}
	rules := []string{".flowgate/flows/**", ".flowgate/modules/**", flow.RulesFile, ".flowgate/config.yaml", ".flowgate/config.local.yaml"}
	if !p.event.KeepsHooks {
		rules = append(rules, p.program.Library.Settings...)
	}
	if path := p.writtenSource(); path != "" {
		return ask(writeList, path)
	}
	for _, path := range p.event.Writes {
		if glob.MatchAny(rules, path) || slices.ContainsFunc(rules, func(rule string) bool { return strings.HasPrefix(rule, path+"/") }) {
			return ask(writeList, path)
		}
	}
	// The person's own flows and settings lie outside the project.
	for _, path := range p.call.outside {
		if slices.ContainsFunc(append(rules, "flowgate/flows/**", "flowgate/modules/**", "flowgate/config.yaml"), func(rule string) bool { return glob.Match("**/"+rule, strings.TrimPrefix(path, "/")) }) {
			return ask(writeList, path)
		}
	}
	return nil
}

// flowgateCommands names the flowgate commands that a shell line would carry
// out. One that only asks for help or a dry run does not count.
func (p policy) flowgateCommands() []string {
	var names []string
	for _, call := range p.call.commands {
		if name := subcommand(call); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func subcommand(call shell.Call) string {
	if !isFlowgate(call) || len(call.Operands()) == 0 || call.IsOn("-dry-run -help -h") {
		return ""
	}
	return call.Operands()[0]
}

func isFlowgate(call shell.Call) bool { return call.Program() == "flowgate" }

// isExempt reports whether a tool call is none of a flow's business: only
// flowgate's commands, which are the way out of any state, or only a write
// outside the work.
func (p policy) isExempt() bool {
	if len(p.event.Writes) > 0 {
		return false
	}
	if p.event.Kind == KindWrite {
		return len(p.call.outside)+len(p.call.private) > 0
	}
	launches := func(call shell.Call) bool { return call.Launches }
	return slices.ContainsFunc(p.call.commands, isFlowgate) && len(p.governedCommands()) == 0 && !slices.ContainsFunc(p.call.commands, launches)
}

// governedCommands are the commands of a shell line that an allow list must name.
func (p policy) governedCommands() []shell.Call {
	return slices.DeleteFunc(slices.Clone(p.call.commands), func(call shell.Call) bool {
		return isFlowgate(call) || call.Plumbing || call.Launches
	})
}
