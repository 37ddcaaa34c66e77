package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/cmd/internal/hosts/setup"
	"github.com/flowgate/flowgate/flows"
)

const aboutAllowing = "In a project that has no hooks of its own, no test or other command runs until you send `flowgate allow` there."

func (a *app) initUser(c *cli.Context, chosen []*hosts.Host) error {
	if c.Bool("speckit") {
		return errors.New("--speckit does not go with --user; run `flowgate init --speckit` in the project")
	}
	plan, err := setup.NewUserPlan(a.runner.UserDir)
	if err != nil {
		return err
	}
	// The project that the person happens to be in has no say.
	a.runner.Dir = a.runner.UserDir
	if c.Bool("remove") {
		err = planUserRemoval(c, plan, chosen)
	} else {
		chosen, err = a.planUserInit(c, plan, chosen)
	}
	if err := a.carryOut(plan, err); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "In %s:\n", plan.Root())
	if err := a.printPlan(plan); err != nil || a.runner.DryRun || c.Bool("remove") {
		return err
	}
	var steps []string
	if _, err := exec.LookPath("flowgate"); err != nil {
		steps = append(steps, "Put flowgate on PATH: until then the hooks do nothing.")
	}
	steps = append(steps, aboutAllowing)
	for _, host := range chosen {
		steps = append(steps, host.Title+": "+plan.TrustStep(host))
	}
	fmt.Fprintf(a.stdout, "\nOnce you allow it in a project,\n%s\n\n%s\n  %s\n", sandboxWarning, bold("Next:"), strings.Join(steps, "\n  "))
	return nil
}

func (a *app) planUserInit(c *cli.Context, plan *setup.Plan, chosen []*hosts.Host) ([]*hosts.Host, error) {
	project, err := a.describeProject(c)
	if err == nil {
		err = plan.AddProject(project)
	}
	if err != nil {
		return nil, err
	}
	if len(chosen) == 0 {
		chosen = setup.DetectForUser()
	}
	if len(chosen) == 0 {
		chosen = hosts.All()[:1]
		plan.Notes = append(plan.Notes, "found no agent in your home folder or on PATH, so chose "+chosen[0].Title+"; name others with --host")
	}
	for _, host := range chosen {
		if err := plan.AddHost(host, flows.Agents()); err != nil {
			return nil, err
		}
	}
	return chosen, nil
}

func planUserRemoval(c *cli.Context, plan *setup.Plan, chosen []*hosts.Host) error {
	if c.IsSet("flow") {
		return errFlowWithRemove
	}
	if someLeft, err := removeHosts(plan, chosen); someLeft || err != nil {
		return err
	}
	return plan.RemoveProject(false)
}

// greetPlugin gives a person who has only the plugin the config that `init --user`
// would, and tells them so. It does that once, so that a config they delete stays deleted.
func (a *app) greetPlugin() (notice string) {
	mark := filepath.Join(a.runner.UserDir, "plugin-greeted")
	if _, err := os.Stat(mark); err == nil || a.runner.UserDir == "" || a.runner.DryRun {
		return ""
	}
	entries, _ := os.ReadDir(a.runner.UserDir)
	if os.MkdirAll(a.runner.UserDir, 0o755) != nil || os.WriteFile(mark, nil, 0o644) != nil || len(entries) > 0 {
		return ""
	}
	plan, err := setup.NewUserPlan(a.runner.UserDir)
	if err == nil {
		err = a.carryOut(plan, plan.AddProject(setup.Project{Flow: usualFlow, Schemas: editorSchemas()}))
	}
	if err != nil {
		return "flowgate: cannot write your config: " + err.Error() + "\n"
	}
	return fmt.Sprintf("flowgate: your config and rules are now in %s, with the %s flow and the guardrails. %s\n", a.runner.UserDir, usualFlow, aboutAllowing)
}
