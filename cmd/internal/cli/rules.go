package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/text"
)

// rulesJSON is the rules' part of `status --json`.
type rulesJSON struct {
	Rules []ruleJSON `json:"rules,omitempty"`
	// Problem says why the files of the standing rules do not load.
	Problem string `json:"rules_problem,omitempty"`
}

type ruleJSON struct {
	Name string    `json:"name"`
	Mode flow.Mode `json:"mode"`
	Pos  flow.Pos  `json:"pos"`
}

func (a *app) hasRules() bool {
	rules, err := a.runner.Rules()
	return rules != nil || err != nil && a.runner.Loader().MayHaveRules()
}

// rulesInForce lists the standing rules, and those of a run that is under way.
func (a *app) rulesInForce(view runner.View) (found rulesJSON) {
	var included []string
	add := func(program *flow.Program, name string) {
		for _, rule := range program.Flow(name).Rules {
			listed := ruleJSON{rule.Name, cmp.Or(rule.Mode, flow.Enforce), rule.Pos}
			if listed.Mode == flow.Enforce && program.Config.Mode == flow.Warn {
				listed.Mode = flow.Warn
			}
			if !slices.Contains(included, rule.Pos.File) && !slices.Contains(found.Rules, listed) {
				found.Rules = append(found.Rules, listed)
			}
		}
	}
	standing, err := a.runner.Rules()
	if err != nil && a.runner.Loader().MayHaveRules() {
		found.Problem = err.Error()
	}
	if standing != nil {
		add(standing, standing.Root)
		included = standing.Flow(standing.Root).RuleFiles
	}
	for _, frame := range view.Run.Frames {
		if !view.Run.Over() {
			add(view.Program, frame.Flow)
		}
	}
	return found
}

// printRules gives a line to each file. A built-in flow's own are no news.
func (a *app) printRules(view runner.View) {
	found := a.rulesInForce(view)
	if !slices.ContainsFunc(found.Rules, func(rule ruleJSON) bool { return !strings.HasPrefix(rule.Pos.File, "<") }) && !a.hasRules() {
		return
	}
	var files []string
	byFile := map[string][]string{}
	for _, rule := range found.Rules {
		if byFile[rule.Pos.File] == nil {
			files = append(files, rule.Pos.File)
		}
		if rule.Mode != flow.Enforce {
			rule.Name += " (" + string(rule.Mode) + ")"
		}
		byFile[rule.Pos.File] = append(byFile[rule.Pos.File], rule.Name)
	}
	if len(files) > 0 {
		fmt.Fprintln(a.stdout, "\nRules:")
	}
	for _, file := range files {
		fmt.Fprintf(a.stdout, "  %s  %s\n", faint(file), strings.Join(byFile[file], ", "))
	}
	if found.Problem != "" {
		fmt.Fprintf(a.stdout, "\n%s\n%s\n", red("The files of the rules do not load. Any that are listed are the last that did."), text.Indent(found.Problem, "  "))
	}
}

func (a *app) logRules(format string) error {
	if format != "text" && format != "json" {
		return fmt.Errorf("with --rules the format is text or json, not %q", format)
	}
	entries, err := a.runner.RuleJournal()
	switch {
	case err != nil:
		return err
	case format == "json":
		return a.printJSON(entries)
	case len(entries) == 0:
		fmt.Fprintln(a.stdout, "No standing rule has refused anything.")
	}
	for _, entry := range entries {
		a.printEntry(entry, engine.Run{})
	}
	return nil
}

// rulesOf names the rules behind a refusal after some words, or is "".
func rulesOf(refusal *engine.Refusal, words string) string {
	if refusal == nil || len(refusal.Breaches) == 0 {
		return ""
	}
	var names []string
	for _, breach := range refusal.Breaches {
		names = append(names, breach.Rule)
	}
	return words + strings.Join(slices.Compact(names), ", ")
}
