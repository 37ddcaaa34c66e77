// Package spec reads the specification of a phase or a feature.
package spec

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

// Spec is what a specification says.
type Spec struct {
	Exists bool   `expr:"exists" json:"exists"`
	Title  string `expr:"title" json:"title"`
	// Status is the first word of its Status field, in lower case.
	Status   string      `expr:"status" json:"status"`
	Goal     string      `expr:"goal" json:"goal"`
	Criteria []Criterion `expr:"criteria" json:"criteria"`
	// Vague are the criteria with a phrase that no test could check.
	Vague    []Criterion      `expr:"vague" json:"vague"`
	NonGoals []markdown.Entry `expr:"non_goals" json:"non_goals"`
	Asks     []markdown.Entry `expr:"asks" json:"asks"`
	// Missing are the sections of its layout that it lacks.
	Missing []string `expr:"missing" json:"missing"`
}

// Criterion is a top-level bullet of the acceptance criteria.
type Criterion struct {
	ID   string `expr:"id" json:"id"`
	Text string `expr:"text" json:"text"`
	Line int    `expr:"line" json:"line"`
	// Vague is the phrase that makes it so, or "".
	Vague string `expr:"vague" json:"vague"`
}

// Rules are the phrases that make a criterion vague, and the sections that each
// layout must have.
type Rules struct {
	Vague, PhaseSections, FeatureSections, PlanSections []string
}

// DefaultRules are the rules for a flow that gives none.
func DefaultRules() Rules {
	return Rules{
		Vague: []string{
			"works correctly", "functions properly", "is implemented", "should work", "behaves as expected", "works well",
		},
		PhaseSections:   []string{"Goal", "Acceptance Criteria", "Out of Scope"},
		FeatureSections: []string{"Non-goals", "Acceptance criteria", "Edge cases", "Trade-offs", "Open questions"},
		PlanSections:    []string{"Files", "Acceptance criteria", "Risks"},
	}
}

// Read reads a phase spec, a feature spec, or a plan that has its own criteria.
func Read(file source.File, exists bool, rules Rules) Spec {
	lines := markdown.Scan(file.Text)
	goal, _ := markdown.Under(lines, "goal", "what we're building")
	nonGoals, _ := markdown.Under(lines, "out of scope", "non-goals", "non goals")
	s := Spec{
		Exists: exists, Criteria: []Criterion{}, Vague: []Criterion{}, Missing: rules.missing(lines),
		Goal: markdown.Written(file.Text, goal), NonGoals: markdown.Entries(nonGoals), Asks: markdown.Markers(lines, "ASK"),
	}
	if at := slices.IndexFunc(lines, func(line markdown.Line) bool { return line.Level == 1 }); at >= 0 {
		s.Title = lines[at].Text
	}
	if status := markdown.FieldValues(lines, "status"); len(status) > 0 {
		s.Status = strings.ToLower(markdown.Word(source.Span{Text: status[0]}).Text)
	}
	criteria, _ := markdown.Under(lines, "acceptance criteria")
	for _, entry := range markdown.Entries(criteria) {
		criterion := Criterion{ID: markdown.ID(entry.Text), Text: entry.Text, Line: entry.Line, Vague: rules.vaguePhrase(entry.Text)}
		s.Criteria = append(s.Criteria, criterion)
		if criterion.Vague != "" {
			s.Vague = append(s.Vague, criterion)
		}
	}
	return s
}

func (r Rules) missing(lines []markdown.Line) []string {
	has := func(name string) bool {
		_, found := markdown.Under(lines, markdown.Key(name), strings.ReplaceAll(markdown.Key(name), "-", " "),
			strings.ReplaceAll(markdown.Key(name), "-", ""))
		return found
	}
	sections := r.PhaseSections
	switch {
	case has("What we're building"):
		sections = r.FeatureSections
	case has("Tasks") && has("Proof"):
		sections = r.PlanSections
	}
	return slices.DeleteFunc(append([]string{}, sections...), has)
}

func (r Rules) vaguePhrase(text string) string {
	return append(markdown.Phrases(text, r.Vague...), "")[0]
}
