package guards

import (
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/behaviors"
	"github.com/flowgate/flowgate/guards/internal/phases"
	"github.com/flowgate/flowgate/guards/internal/plan"
	"github.com/flowgate/flowgate/guards/internal/spec"
)

const questions = "questions for the person:"

func readPhases(scope flow.Scope, path string) (phases.List, error) {
	file, found, err := readMarkdown(scope, path)
	list := phases.Read(file, found)
	noteProblems(scope, list.Problems)
	if len(list.Problems) == 0 {
		noteList(scope, openOf(len(list.Open), list.Total, "phase"), list.Open, func(phase phases.Phase) string {
			return at(path, phase.Line, strings.TrimSuffix(phase.ID+": "+phase.Title, ": "))
		})
	}
	return list, err
}

func readBehaviors(scope flow.Scope, path string) (behaviors.List, error) {
	file, found, err := readMarkdown(scope, path)
	list := behaviors.Read(file, found)
	noteProblems(scope, list.Problems)
	if len(list.Problems) == 0 {
		noteList(scope, openOf(len(list.Open), list.Total, "behavior"), list.Open, func(b behaviors.Behavior) string {
			return at(path, b.Line, fmt.Sprintf("%s %s: %s", b.ID, b.State, b.Text))
		})
		noteEntries(scope, "still to become rows:", path, list.Unplaced)
	}
	return list, err
}

func readSpec(scope flow.Scope, path string, given wordLists) (spec.Spec, error) {
	rules := spec.DefaultRules()
	if err := given.replace("spec", map[string]*[]string{
		"vague": &rules.Vague, "phase_sections": &rules.PhaseSections,
		"feature_sections": &rules.FeatureSections, "plan_sections": &rules.PlanSections,
	}); err != nil {
		return spec.Spec{}, err
	}
	file, found, err := readMarkdown(scope, path)
	s := spec.Read(file, found, rules)
	if found && len(s.Missing) > 0 {
		scope.Note(fmt.Sprintf(`%s lacks "## %s"`, path, strings.Join(s.Missing, `", "## `)))
	}
	noteList(scope, "vague criteria; say what can be observed:", s.Vague, func(c spec.Criterion) string {
		return at(path, c.Line, fmt.Sprintf("%q in: %s", c.Vague, c.Text))
	})
	noteEntries(scope, questions, path, s.Asks)
	return s, err
}

func readPlan(scope flow.Scope, path string, given wordLists) (plan.Plan, error) {
	bugWords := plan.DefaultBugWords()
	if err := given.replace("plan", map[string]*[]string{"bug_words": &bugWords}); err != nil {
		return plan.Plan{}, err
	}
	file, found, err := readMarkdown(scope, path)
	p := plan.Read(file, found, bugWords)
	noteProblems(scope, p.Problems)
	if found && !p.GatesDeclared {
		scope.Note(path + ` has no risk_gates; "risk_gates: []" says that there are none`)
	}
	noteEntries(scope, questions, path, p.Asks)
	return p, err
}
