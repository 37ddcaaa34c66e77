// Package phases reads and updates lists of phases: an overview, with a box
// for each, and a roadmap, with a section for each.
package phases

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

// The values of Phase.Status.
const (
	Pending    = "pending"
	InProgress = "in_progress"
	Complete   = "complete"
)

// List is the phases of a file.
type List struct {
	Exists bool `expr:"exists" json:"exists"`
	Total  int  `expr:"total" json:"total"`
	Done   int  `expr:"done" json:"done"`
	// Current is the phase to work on: the open one that current_phase names,
	// else the first in progress, else the first pending.
	Current  Phase    `expr:"current" json:"current"`
	Items    []Phase  `expr:"items" json:"items"`
	Open     []Phase  `expr:"open" json:"open"`
	Complete bool     `expr:"complete" json:"complete"`
	Problems []string `expr:"problems" json:"problems"`

	file    source.File
	lines   []markdown.Line
	pointer *source.Span // the value of current_phase
}

// Phase is one phase. Goal, Scope, Deliverable and DependsOn are a roadmap's.
type Phase struct {
	Number      int    `expr:"number" json:"number"`
	ID          string `expr:"id" json:"id"`
	Title       string `expr:"title" json:"title"`
	Status      string `expr:"status" json:"status" values:"pending in_progress complete"`
	Line        int    `expr:"line" json:"line"`
	Count       string `expr:"count" json:"count"`
	Goal        string `expr:"goal" json:"goal"`
	Scope       string `expr:"scope" json:"scope"`
	Deliverable string `expr:"deliverable" json:"deliverable"`
	DependsOn   string `expr:"depends_on" json:"depends_on"`

	box *markdown.Box
	// statusAt is the word as written, or the empty span where one would go.
	// No field may be named like a tag: expr would then find neither.
	statusAt  source.Span
	countAt   source.Span // " (1/2)"
	inRoadmap bool
}

// Read finds the phases of a file.
func Read(file source.File, exists bool) List {
	l := List{Exists: exists, Items: []Phase{}, Open: []Phase{}, Problems: []string{}, file: file, lines: markdown.Scan(file.Text)}
	listed, hasSection := markdown.Under(l.lines, "phases")
	if hasSection && startsWithBox(listed) || !l.readRoadmap() {
		if !hasSection {
			listed = l.lines
		}
		l.readOverview(listed, hasSection)
	}
	if exists && len(l.Items)+len(l.Problems) == 0 {
		file.Complain(&l.Problems, 0, `no phases; expected lines such as %q, or sections "### Phase 1: Title"`, overviewForm)
	}
	seen := map[string]int{}
	for _, phase := range l.Items {
		if line, twice := seen[strings.ToLower(phase.ID)]; twice {
			file.Complain(&l.Problems, phase.Line, "phase %s is also on line %d; give each its own id", phase.ID, line)
		}
		seen[strings.ToLower(phase.ID)] = phase.Line
		if phase.Status != Complete {
			l.Open = append(l.Open, phase)
		}
	}
	l.Total, l.Done, l.Current = len(l.Items), len(l.Items)-len(l.Open), l.current()
	l.Complete = l.Total > 0 && len(l.Open)+len(l.Problems) == 0
	return l
}

func (l *List) current() Phase {
	at := slices.IndexFunc(l.Open, func(p Phase) bool { return l.pointer != nil && strings.EqualFold(p.ID, l.pointer.Text) })
	if at < 0 {
		at = slices.IndexFunc(l.Open, func(p Phase) bool { return p.Status == InProgress })
	}
	if len(l.Open) == 0 {
		return Phase{}
	}
	return l.Open[max(at, 0)]
}

func (l *List) add(phase Phase) {
	var err error
	if phase.Number, err = strconv.Atoi(phase.ID); err != nil {
		phase.Number = len(l.Items) + 1
	}
	l.Items = append(l.Items, phase)
}

// Status gives the status that a word stands for, or "".
func Status(word string) string {
	switch strings.ToLower(strings.Join(strings.Fields(word), " ")) {
	case "pending", "open", "todo", "not started":
		return Pending
	case "in_progress", "in-progress", "in progress":
		return InProgress
	case "complete", "completed", "done":
		return Complete
	}
	return ""
}

// statusWord finds the one or two words that a status is written with.
func statusWord(text source.Span) source.Span {
	word := markdown.Word(text)
	rest := text.From(word.At - text.At)
	if second := markdown.Word(rest.From(len(word.Text))); Status(rest.To(second.End()-rest.At).Text) != "" && second.Text != "" {
		return rest.To(second.End() - rest.At)
	}
	return word
}
