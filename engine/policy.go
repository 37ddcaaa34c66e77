package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// policy judges one tool call against the states that the run is in.
type policy struct {
	*evaluator
	call toolCall
}

// A Refusal's Rule is a key and a list, as in "deny.shell".
const (
	allowKey, denyKey, confirmKey   = "allow", "deny", "confirm"
	toolsList, writeList, shellList = "tools", "write", "shell"
	onceList, readList, addList     = "once", "read", "add"
)

// check asks every level, and denies before it leaves anything to the person.
func (p policy) check() *Refusal {
	levels := p.levels()
	var needed *Refusal
	for _, level := range levels {
		if refusal := p.listed(level, denyKey, level.Deny, nil); refusal != nil {
			return refusal
		}
		// A state that allows too little to keep a rule would be a trap.
		if refusal := p.unlisted(level); refusal != nil && p.run.Turn.Owing {
			refusal.confirm, needed = true, refusal
		} else if refusal != nil {
			return refusal
		}
	}
	if needed != nil {
		return needed
	}
	for _, level := range levels {
		if refusal := p.listed(level, confirmKey, level.Confirm, nil); refusal != nil {
			return refusal
		}
	}
	// These come last, so that a lasting consent answers no other question.
	for _, level := range levels {
		if refusal := p.unconsented(level, level.Confirm); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (p policy) unconsented(level level, lists flow.Policy) *Refusal {
	if entry := p.commandListed(level, lists.Once); entry != "" && !p.event.Consented {
		return breach(level, confirmKey, onceList, entry, entry)
	}
	return nil
}

func breach(level level, key, list, subject string, entries ...string) *Refusal {
	return &Refusal{Kind: byPolicy, Place: level.name(), Rule: key + "." + list, Subject: subject, Entries: entries, confirm: key == confirmKey}
}

// unlisted finds a part of the call that an allow list does not name.
func (p policy) unlisted(level level) *Refusal {
	if allowed, ok := p.entries(level, level.Allow.Tools, true); ok && !slices.ContainsFunc(allowed, p.isTool) {
		return breach(level, allowKey, toolsList, p.event.Tool, allowed...)
	}
	if allowed, ok := p.entries(level, level.Allow.Write, len(p.event.Writes) > 0 && !p.firstEntryAllows(level)); ok {
		if others := glob.Outside(p.event.Writes, allowed); len(others) > 0 {
			return breach(level, allowKey, writeList, others[0], allowed...)
		}
	}
	if allowed, ok := p.entries(level, level.Allow.Shell, p.event.Command != ""); ok {
		for _, call := range p.governedCommands() {
			if !slices.ContainsFunc(allowed, call.Within) {
				return breach(level, allowKey, shellList, describeCommand(call, allowed), allowed...)
			}
		}
	}
	return nil
}

// firstEntryAllows spares most writes the later entries, which may have to look at the project.
func (p policy) firstEntryAllows(level level) bool {
	if len(level.Allow.Write) < 2 {
		return false
	}
	first, err := p.scopeAt(level.depth).env.List(level.Allow.Write[:1])
	return err == nil && glob.CheckLimit(first...) == nil && len(glob.Outside(p.event.Writes, first)) == 0
}

// listed finds a part of the call that a deny or confirm list names. Added lines
// count in the files that match some globs, or with none in all.
func (p policy) listed(level level, key string, lists flow.Policy, addedTo []string) *Refusal {
	tools, _ := p.entries(level, lists.Tools, true)
	if i := slices.IndexFunc(tools, p.isTool); i >= 0 {
		return breach(level, key, toolsList, p.event.Tool, tools[i])
	}
	patterns, _ := p.entries(level, lists.Write, len(p.event.Writes)+len(p.call.vague) > 0)
	for _, pattern := range patterns {
		if hit := p.writeMatching(pattern); hit != "" {
			return breach(level, key, writeList, hit, pattern)
		}
	}
	if entry := p.commandListed(level, lists.Shell); entry != "" {
		return breach(level, key, shellList, entry, entry)
	}
	patterns, _ = p.entries(level, lists.Read, len(p.event.Reads) > 0)
	for _, pattern := range patterns {
		if i := slices.IndexFunc(p.event.Reads, func(read string) bool { return glob.Match(pattern, read) }); i >= 0 {
			return breach(level, key, readList, p.event.Reads[i], pattern)
		}
	}
	if patterns, ok := p.entries(level, lists.Add, len(p.event.Edits) > 0); ok {
		return p.addedLines(level, key, patterns, p.editedLines(addedTo))
	}
	return nil
}

// commandListed gives the first entry that names a command of the call, or "".
func (p policy) commandListed(level level, list []flow.Text) string {
	commands, _ := p.entries(level, list, p.event.Command != "")
	for _, entry := range commands {
		if slices.ContainsFunc(p.call.commands, func(call shell.Call) bool { return !isFlowgate(call) && call.Matches(entry) }) {
			return text.Clip(entry, unmetBytes/4)
		}
	}
	return ""
}

// deniedWrites lists the globs that no call may write where the run is.
func (p policy) deniedWrites() []string {
	var all []string
	for _, level := range p.levels() {
		denied, _ := p.entries(level, level.Deny.Write, p.run.Status == Active)
		all = append(all, denied...)
	}
	return all
}

// entries renders a policy list if the call needs it. A list that cannot be
// rendered says so and judges nothing.
func (p policy) entries(level level, list []flow.Text, needed bool) ([]string, bool) {
	if list == nil || !needed {
		return nil, false
	}
	rendered, err := p.scopeAt(level.depth).env.List(list)
	if err == nil {
		err = glob.CheckLimit(rendered...)
	}
	p.report(err)
	return rendered, err == nil
}

// writeMatching returns a written path that fits a pattern. Removing or moving
// a folder writes every file in it.
func (p policy) writeMatching(pattern string) string {
	for i, written := range slices.Concat(p.event.Writes, p.call.vague) {
		if glob.Match(pattern, written) {
			return written
		}
		if isVague := i >= len(p.event.Writes); p.event.Command == "" || written == "." || !isVague && !p.world.Stat(written).IsDir {
			continue
		}
		inside, _ := p.world.Glob(written + "/**/*")
		if i := slices.IndexFunc(inside, func(file string) bool { return glob.Match(pattern, file) }); i >= 0 {
			return inside[i]
		}
	}
	return ""
}

// isTool matches the host's name for the tool, with * for any text, as in
// "mcp__github__*".
func (p policy) isTool(entry string) bool {
	matched, _ := path.Match(strings.ToLower(entry), strings.ToLower(p.event.Tool))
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
