package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

const mostTitleBytes = 100

// title says in one line what a step does.
func (s step) title() string {
	var parts []string
	if given := s.given(); given != "" {
		parts = append(parts, "given "+given)
	}
	if s.verb != "" {
		action := strings.TrimSpace(s.verb + " " + text.Line(s.object(), mostTitleBytes))
		if s.event.Agent != "" {
			action += " (" + s.event.Agent + ")"
		}
		parts = append(parts, action)
	}
	return cmp.Or(strings.Join(parts, "; "), "expect")
}

func (s step) object() string {
	switch s.verb {
	case verbWrite:
		return editNames(s.edits)
	case verbRead:
		return strings.Join(s.event.Reads, ", ")
	case verbShell:
		return s.event.Command
	case verbCommit:
		return s.commit.subject
	case verbStart:
		return strings.TrimSpace(assignments(s.event.Data))
	case verbFire, verbApprove, verbEvent:
		return s.event.Name + assignments(s.event.Data)
	}
	return s.event.Text
}

func assignments(data map[string]any) string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(data)) {
		fmt.Fprintf(&out, " %s=%s", name, dynamic.Text(data[name]))
	}
	return out.String()
}

func editNames(edits []edit) string {
	const most = 4
	names := make([]string, len(edits))
	for i, e := range edits {
		if names[i] = e.path; e.text == nil {
			names[i] += " (removed)"
		}
	}
	return text.List(names, most)
}

func (f facts) given() string {
	var parts []string
	if len(f.files) > 0 {
		parts = append(parts, editNames(f.files))
	}
	if len(f.commits) > 0 {
		parts = append(parts, text.Count(len(f.commits), "commit"))
	}
	if len(f.approved) > 0 {
		parts = append(parts, text.Count(len(f.approved), "approval"))
	}
	for _, name := range slices.Sorted(maps.Keys(f.env)) {
		parts = append(parts, "$"+name)
	}
	for _, answers := range []map[string]commandAnswer{f.commands, f.runs} {
		for _, name := range slices.Sorted(maps.Keys(answers)) {
			if answers[name].pending {
				parts = append(parts, name+" "+statusPending)
			} else {
				parts = append(parts, fmt.Sprintf("%s exits %d", name, answers[name].code))
			}
		}
	}
	if f.tests != nil {
		parts = append(parts, strings.TrimSpace("tests "+f.tests.suite.Status))
	}
	return strings.Join(parts, ", ")
}

// String is the trace of a step: the guards with their values, the moves, and
// what was said.
func (p Played) String() string {
	var out strings.Builder
	out.WriteString(p.Title + "\n")
	row := func(label, body string) {
		const width = 10
		if body = strings.TrimRight(strings.TrimPrefix(body, "flowgate: "), "\n"); body != "" {
			indented := text.Indent(body, strings.Repeat(" ", 2+width))
			for line := range strings.Lines(fmt.Sprintf("  %-*s%s", width, label, indented[2+width:])) {
				out.WriteString(strings.TrimRight(line, " \n") + "\n")
			}
		}
	}
	for _, e := range p.Events {
		for _, check := range slices.Compact(slices.Clone(e.Checks)) {
			row(check.Key, checkText(check))
		}
		for _, action := range e.Actions {
			row("do", action)
		}
		for _, move := range e.Moves {
			if move.From == "" {
				row("begin", move.Flow+"."+move.To)
			} else {
				row("move", move.Flow+"."+move.From+" -> "+move.To)
			}
		}
		row(map[engine.Decision]string{engine.Refuse: "refused", engine.Confirm: "confirm", engine.Invalid: "invalid"}[e.Decision], e.Reason)
		row("let go", e.LetThrough)
		row("agent", e.ToAgent)
		row("person", e.ToPerson)
	}
	return out.String()
}

func checkText(check engine.Check) string {
	const mostBytes = 100
	verdict := fmt.Sprintf("%s is %t", text.Line(check.Expr, mostBytes), check.Held)
	// The values often begin by repeating the condition.
	values := strings.TrimPrefix(strings.TrimPrefix(check.Values, verdict), ": ")
	if values = strings.ReplaceAll(values, check.Expr+": ", ""); values != "" {
		return verdict + ": " + text.Line(values, 2*mostBytes)
	}
	return verdict
}

// String places the failure, and sets what was wanted against what came.
func (f Failure) String() string {
	line := f.Pos.String() + ": " + f.Message
	if f.Want == "" && f.Got == "" {
		return line
	}
	const indent = "        "
	return line + "\n  want: " + f.Want + "\n  got:  " + text.Indent(f.Got, indent)[len(indent):]
}
