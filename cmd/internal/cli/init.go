package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/cmd/internal/hosts/setup"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/flows"
	"github.com/flowgate/flowgate/internal/testrun"
	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/schemas"
)

// usualFlow is the default flow of a new config.
const usualFlow = "everyday"

const (
	aboutUsualFlow = usualFlow + " lets the agent work as usual, tests its changes when it stops, and gives you a receipt.\n" +
		"For a stricter process, run `flowgate init --flow triage`."
	sandboxWarning = "flowgate runs the project's tests, which the agent may have written, with your rights\n" +
		"and outside the agent's sandbox."
)

func (a *app) initCommand() *cli.Command {
	return &cli.Command{
		Name:  "init",
		Usage: "write the config, and add flowgate to the agents' settings",
		Description: "Without --host it sets up each agent that the project or PATH shows. It keeps what is\n" +
			"already there, can be repeated, and is undone by --remove.\n\n" +
			"With --user it writes your own settings and config, for all projects, and nothing in any\n" +
			"of them. A project's commands then run only after `flowgate allow`.\n\n" + sandboxWarning + "\n\n" +
			"Example:\n  flowgate init\n  flowgate init --user\n  flowgate init --host claude --host codex --flow checklist",
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "host", Usage: "set up `HOST`: " + strings.Join(hosts.Names(), ", ")},
			&cli.BoolFlag{Name: "user", Usage: "set up all your projects, in your own settings", DisableDefaultText: true},
			&cli.StringFlag{Name: "flow", Usage: "make `FLOW` the default, or none; triage is the strict choice", DefaultText: usualFlow},
			&cli.BoolFlag{Name: "speckit", Usage: "add the spec-kit extension too; with --remove, remove only that", DisableDefaultText: true},
			&cli.BoolFlag{Name: "remove", Usage: "undo init, for every host or those given", DisableDefaultText: true},
			dryRunFlag(),
		},
		Action: a.init,
	}
}

func (a *app) init(c *cli.Context) error {
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	chosen, err := namedHosts(c.StringSlice("host"))
	if err != nil {
		return err
	}
	if c.Bool("user") {
		return a.initUser(c, chosen)
	}
	start := a.runner.Dir
	a.runner.Dir = setup.Root(start)
	plan, err := setup.NewPlan(a.runner.Dir)
	if err != nil {
		return err
	}
	if c.Bool("remove") {
		err = a.planRemoval(c, plan, chosen)
	} else {
		chosen, err = a.planInit(c, plan, chosen)
	}
	if err := a.carryOut(plan, err); err != nil {
		return err
	}
	// The person has now set the project up, so their own hooks may run its commands too, as from a subfolder.
	switch {
	case hosts.InAgentsShell(os.Getenv):
	case !c.Bool("remove"):
		_, _ = a.runner.Allow() // At worst they are asked to allow it.
	case !plan.HasHosts() && !c.Bool("speckit") && a.runner.Root() == a.runner.Dir:
		_, _ = a.runner.RevokeAllowance()
	}
	if a.runner.Dir != start {
		fmt.Fprintf(a.stdout, "In %s:\n", a.runner.Dir)
	}
	if err := a.printPlan(plan); err != nil || a.runner.DryRun || c.Bool("remove") {
		return err
	}
	a.printNextSteps(plan, chosen, c.Bool("speckit"))
	return nil
}

// carryOut applies a plan, unless making it failed.
func (a *app) carryOut(plan *setup.Plan, planning error) error {
	if planning == nil {
		planning = plan.Finish()
	}
	if planning != nil {
		return fmt.Errorf("%w\nNothing was changed", planning)
	}
	if a.runner.DryRun {
		return nil
	}
	if err := plan.Apply(); err != nil {
		return fmt.Errorf("%w; mend that and run it again", err)
	}
	return nil
}

// settle chooses the folder for a command that may make the project's first
// .flowgate: the one that init would, so that they never make two.
func (a *app) settle() {
	if a.runner.InProject() {
		return
	}
	if root := setup.Root(a.runner.Dir); root != a.runner.Dir {
		a.runner.Dir = root
		fmt.Fprintf(a.stdout, "In %s:\n", root)
	}
}

func namedHosts(values []string) ([]*hosts.Host, error) {
	var named []*hosts.Host
	for _, value := range values {
		for name := range strings.SplitSeq(value, ",") {
			host, err := hosts.Find(strings.TrimSpace(name))
			if err != nil {
				return nil, err
			}
			if !slices.Contains(named, host) {
				named = append(named, host)
			}
		}
	}
	return named, nil
}

// projectLoader does not climb, as the runner's would, to a project further up.
func (a *app) projectLoader() flow.Loader {
	loader := a.runner.Loader()
	loader.Root = a.runner.Dir
	return loader
}

// planInit returns the hosts that it sets up.
func (a *app) planInit(c *cli.Context, plan *setup.Plan, chosen []*hosts.Host) ([]*hosts.Host, error) {
	project, err := a.describeProject(c)
	if err != nil {
		return nil, err
	}
	packs, err := a.projectLoader().Packs()
	if err != nil {
		return nil, err
	}
	if err := plan.AddProject(project); err != nil {
		return nil, err
	}
	if home, _ := os.UserHomeDir(); a.runner.Dir == home {
		plan.Notes = append(plan.Notes, "this is your home folder, so it applies to every project below it; `flowgate init --remove` undoes it")
	}
	if len(chosen) == 0 {
		chosen = setup.Detect(a.runner.Dir)
	}
	if len(chosen) == 0 {
		chosen = hosts.All()[:1]
		plan.Notes = append(plan.Notes, "found no agent in the project or on PATH, so chose "+chosen[0].Title+"; name others with --host")
	}
	for _, host := range chosen {
		if err := plan.AddHost(host, flows.Agents(), packs...); err != nil {
			return nil, err
		}
	}
	if c.Bool("speckit") {
		return chosen, plan.AddSpecKit(chosen)
	}
	return chosen, nil
}

func (a *app) describeProject(c *cli.Context) (setup.Project, error) {
	loader := a.projectLoader()
	project := setup.Project{Flow: c.String("flow"), Chosen: c.IsSet("flow"), Tests: testrun.Detect(loader.Root), Schemas: editorSchemas()}
	switch {
	case !project.Chosen && c.Bool("speckit"):
		// A default flow would claim the work of spec-kit's own commands.
		project.Flow = setup.NoFlow
	case !project.Chosen:
		project.Flow = usualFlow
	case flow.IsPath(project.Flow):
		return project, errors.New("--flow takes a flow's name; put the file in .flowgate/flows/ first")
	case project.Flow != setup.NoFlow:
		if _, err := loader.Load(project.Flow); err != nil {
			return project, err
		}
	}
	return project, nil
}

func editorSchemas() map[string][]byte {
	found := map[string][]byte{}
	for _, name := range []string{"config", "flow", "rules"} {
		if schema, ok := schemas.Read(name); ok {
			found[name] = schema
		}
	}
	return found
}

var errFlowWithRemove = errors.New("--flow does not go with --remove; for no default flow, use --flow none")

func (a *app) planRemoval(c *cli.Context, plan *setup.Plan, chosen []*hosts.Host) error {
	if c.IsSet("flow") {
		return errFlowWithRemove
	}
	if c.Bool("speckit") && len(chosen) == 0 {
		return plan.RemoveSpecKit()
	}
	if err := plan.RemoveSpecKitCommands(chosen); err != nil || c.Bool("speckit") {
		return err
	}
	if someLeft, err := removeHosts(plan, chosen); someLeft || err != nil {
		return err
	}
	if err := plan.RemoveSpecKit(); err != nil {
		return err
	}
	runs, unreadable := a.runner.Runs()
	return plan.RemoveProject(len(runs) > 0 || unreadable != nil)
}

// removeHosts takes out the chosen hosts, or with none chosen all of them.
func removeHosts(plan *setup.Plan, chosen []*hosts.Host) (someLeft bool, err error) {
	everything := len(chosen) == 0
	if everything {
		chosen = hosts.All()
	}
	for _, host := range chosen {
		if err := plan.RemoveHost(host); err != nil {
			return false, err
		}
	}
	return !everything && plan.HasHosts(), nil
}

// printPlan lists a plan's changes as done or, in a dry run, as to be done.
func (a *app) printPlan(plan *setup.Plan) error {
	if a.runner.DryRun {
		fmt.Fprintln(a.stdout, bold("Dry run: nothing is changed."))
	}
	if len(plan.Changes) == 0 {
		fmt.Fprintln(a.stdout, "Nothing to change.")
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, change := range plan.Changes {
		verb := string(change.Verb) + "d"
		if a.runner.DryRun {
			verb = "would " + string(change.Verb)
		}
		fmt.Fprintf(table, "%s %s\t%s\n", green(verb), change.Path, faint(change.What))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, note := range plan.Notes {
		fmt.Fprintln(a.stdout, yellow(note))
	}
	return nil
}

func (a *app) printNextSteps(plan *setup.Plan, chosen []*hosts.Host, specKit bool) {
	var steps []string
	if _, err := exec.LookPath("flowgate"); err != nil {
		steps = append(steps, "Put flowgate on PATH: until then the hooks do nothing.")
	}
	switch config, err := a.projectLoader().Config(); {
	case err != nil:
		steps = append(steps, "Mend the config: `flowgate validate` says how.")
	case specKit && config.Default != "":
		steps = append(steps, "Prompts start "+config.Default+", which is in the way of spec-kit's commands; `flowgate init --flow none` ends that.")
	case specKit:
		steps = append(steps, "Use spec-kit as before: its implement command now enters the speckit flow.")
	case config.Default == "":
		steps = append(steps, "There is no default flow, so start one, as in `flowgate start checklist`.")
	case config.Default == usualFlow:
		fmt.Fprintf(a.stdout, "\n%s\n", aboutUsualFlow)
	}
	fmt.Fprintf(a.stdout, "\n%s\n", sandboxWarning)
	steps = append(steps, "Commit these files to share the set-up. `flowgate doctor` checks it.")
	if ignored := plan.Ignored(a.runner.Dir); len(ignored) > 0 {
		steps = append(steps, "Git ignores "+text.List(ignored, 3)+": use `git add --force`.")
	}
	for _, host := range chosen {
		steps = append(steps, host.Title+": "+plan.TrustStep(host))
	}
	fmt.Fprintf(a.stdout, "\n%s\n  %s\n", bold("Next:"), strings.Join(steps, "\n  "))
}
