package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) checkCommand() *cli.Command {
	return &cli.Command{
		Name:  "check",
		Usage: "hold a diff to the rules, with no agent",
		Description: "It applies deny.write, deny.add and each require of a hand-over, runs no action, and exits 1\n" +
			"on a breach. With no flag it judges all that the branch has changed.\n\n" +
			"Example:\n  flowgate check --since origin/main --format github",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "since", Usage: "judge what has changed since the branch left `REF`, by REF's rules and config"},
			&cli.BoolFlag{Name: "staged", Usage: "judge what is staged", DisableDefaultText: true},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "`FORMAT`: text, json or github"},
		},
		Action: a.check,
	}
}

func (a *app) check(c *cli.Context) error {
	printChecked, known := map[string]func(runner.Checked) error{
		"text": a.printChecked, "json": a.printCheckedJSON, "github": a.annotateChecked,
	}[c.String("format")]
	switch err := wantOperands(c, 0, 0); {
	case err != nil:
		return err
	case !known:
		return fmt.Errorf("--format is text, json or github, not %q", c.String("format"))
	case c.IsSet("since") && c.Bool("staged"):
		return errors.New("give --since or --staged, not both")
	case c.IsSet("since") && c.String("since") == "":
		return errors.New("--since is empty; give a branch or a commit, such as origin/main")
	case !c.IsSet("since") && !a.hasRules():
		return errors.New("there are no rules to check; write " + flow.RulesFile + ", or run `flowgate init`")
	}
	checked, err := a.runner.Check(c.String("since"), c.Bool("staged"))
	if a.clearProgress(); err == nil && checked.Rules == 0 {
		fmt.Fprintln(a.stderr, "flowgate: nothing was checked, since "+cmp.Or(c.String("since"), "the project")+" has no rules.")
	}
	if err == nil {
		err = printChecked(checked)
	}
	if err == nil && enforced(checked) > 0 {
		return errRefused
	}
	return err
}

func enforced(checked runner.Checked) int {
	return len(slices.DeleteFunc(slices.Clone(checked.Breaches), func(breach engine.Breach) bool { return breach.Warned }))
}

func explanation(breach engine.Breach) string {
	return strings.TrimSpace(strings.TrimSpace(breach.Message) + "\n" + breach.Detail)
}

func (a *app) printChecked(checked runner.Checked) error {
	for _, breach := range checked.Breaches {
		label := red("breach")
		if breach.Warned {
			label = yellow("warning")
		}
		fmt.Fprintf(a.stdout, "%s: %s (%s:%d)\n%s\n", label, bold(breach.Rule), breach.Pos.File, breach.Pos.Line, text.Indent(explanation(breach), "  "))
	}
	a.printCheckSummary(checked)
	return nil
}

func (a *app) printCheckSummary(checked runner.Checked) {
	var reasons []string
	byReason := map[string][]string{}
	for _, skipped := range checked.Skipped {
		why := "skipped"
		if skipped.Partly {
			why = "skipped in part"
		}
		why += map[engine.SkipReason]string{
			engine.SkipsAgent: " (it judges what an agent does):", engine.SkipsActions: " (no action is run):", engine.SkipsGenerated: " (a generator may change the files):",
		}[skipped.Why]
		if byReason[why] == nil {
			reasons = append(reasons, why)
		}
		byReason[why] = append(byReason[why], skipped.Rule)
	}
	for _, why := range reasons {
		fmt.Fprintf(a.stdout, "%s %s\n", faint(why), strings.Join(byReason[why], ", "))
	}
	verdict := "no breach"
	if count := enforced(checked); count == 1 {
		verdict = "1 breach"
	} else if count > 1 {
		verdict = fmt.Sprintf("%d breaches", count)
	}
	if warnings := len(checked.Breaches) - enforced(checked); warnings > 0 {
		verdict += ", " + text.Count(warnings, "warning")
	}
	fmt.Fprintf(a.stdout, "%s changed, %s: %s.\n", text.Count(checked.Files, "file"), text.Count(checked.Rules, "rule"), verdict)
}

type breachJSON struct {
	engine.Breach
	Message string `json:"message"`
	Detail  string `json:"detail"`
}

func (a *app) printCheckedJSON(checked runner.Checked) error {
	breaches := make([]breachJSON, len(checked.Breaches))
	for i, breach := range checked.Breaches {
		breaches[i] = breachJSON{breach, strings.TrimSpace(breach.Message), breach.Detail}
	}
	return a.printJSON(struct {
		OK       bool             `json:"ok"`
		Files    int              `json:"files"`
		Breaches []breachJSON     `json:"breaches"`
		Skipped  []engine.Skipped `json:"skipped"`
	}{enforced(checked) == 0, checked.Files, breaches, append([]engine.Skipped{}, checked.Skipped...)})
}

// annotateChecked marks each place in the work or, for a breach that has none, the rule.
func (a *app) annotateChecked(checked runner.Checked) error {
	for _, breach := range checked.Breaches {
		severity, spots := "error", breach.Spots
		if breach.Warned {
			severity = "warning"
		}
		if len(spots) == 0 {
			spots = []engine.Spot{{File: breach.Pos.File, Line: breach.Pos.Line}}
		}
		for _, spot := range spots {
			at := flow.Pos{File: filepath.ToSlash(filepath.Join(checked.Folder, spot.File)), Line: max(spot.Line, 1), Col: 1}
			a.annotate(severity, at, "flowgate: "+breach.Rule, explanation(breach))
		}
	}
	a.printCheckSummary(checked)
	return nil
}
