package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/cmd/internal/hosts/setup"
	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/flows"
	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/release"
	"github.com/flowgate/flowgate/internal/testrun"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) doctorCommand() *cli.Command {
	return &cli.Command{
		Name:  "doctor",
		Usage: "find out why nothing is happening, and how to mend it",
		Description: "It checks PATH, git, each agent's hooks (the project's, your own and the plugin's), the\n" +
			"config, the flows and the open runs, and runs the tests once to time them, if they are\n" +
			"allowed. It exits 1 if it finds an error.\n\n" +
			"Example:\n  flowgate doctor --no-tests",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "no-tests", Usage: "do not run the tests", DisableDefaultText: true},
			jsonFlag(),
		},
		Action: a.doctor,
	}
}

// checkup gathers findings, and prints them as they come: the tests can be slow.
type checkup struct {
	*app
	root     string
	quiet    bool
	findings []setup.Finding
}

func (a *app) doctor(c *cli.Context) error {
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	inProject := a.runner.InProject()
	isReached := !inProject && setup.IsInstalledForUser()
	if isReached {
		a.runner.Dir = setup.Root(a.runner.Dir)
	}
	root, err := filepath.EvalSymlinks(a.runner.Root())
	if err != nil {
		return err
	}
	d := &checkup{app: a, root: root, quiet: c.Bool("json")}
	d.checkBinary()
	if inProject || isReached {
		mayRun := d.checkAllowance()
		if mayRun {
			d.add(setup.CheckGit(d.root)...)
		}
		// A pack that cannot be used is reported with the config.
		packs, err := a.runner.Loader().Packs()
		d.add(setup.CheckHosts(d.root, a.runner.UserDir, flows.Agents(), packs...)...)
		if err == nil && len(packs) > 0 {
			d.find(setup.OK, "packs", strings.Join(packs, ", "), "")
		}
		config, valid := d.checkFlows()
		if !d.checkRuns() && valid && config.Default == "" && !a.hasRules() {
			d.find(setup.Warning, "runs", "no run is open and there is no default flow, so the hooks have nothing to do",
				"run `flowgate start FLOW`, or choose a default with `flowgate init --flow FLOW`")
		}
		if valid && mayRun && !c.Bool("no-tests") {
			d.checkTests(config.Commands["test"])
		}
	} else {
		d.find(setup.Error, "project", "there is no .flowgate folder here or above, so hooks do nothing", "run `flowgate init`, or `flowgate init --user` for all projects")
	}
	if d.quiet {
		if err := a.printJSON(d.findings); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(d.findings, func(f setup.Finding) bool { return f.Level == setup.Error }) {
		return errRefused
	}
	return nil
}

func (d *checkup) find(level setup.Level, topic, message, mend string) {
	d.add(setup.Finding{Level: level, Topic: topic, Message: message, Mend: mend})
}

func (d *checkup) add(findings ...setup.Finding) {
	const margin = "                 "
	d.findings = append(d.findings, findings...)
	if d.quiet {
		return
	}
	for _, f := range findings {
		paint := map[setup.Level]func(string) string{setup.OK: green, setup.Warning: yellow, setup.Error: red}[f.Level]
		fmt.Fprintf(d.stdout, "%s %-8s %s\n", paint(fmt.Sprintf("%-7s", f.Level)), f.Topic, strings.ReplaceAll(f.Message, "\n", "\n"+margin))
		if f.Mend != "" {
			fmt.Fprintln(d.stdout, margin+bold("mend:"), f.Mend)
		}
	}
}

func (d *checkup) checkBinary() {
	if os.Getenv("FLOWGATE") == "off" {
		d.find(setup.Error, "binary", "FLOWGATE=off switches hooks off in any agent started from here", "unset FLOWGATE")
	}
	self, _ := os.Executable()
	found, err := exec.LookPath("flowgate")
	switch {
	case err != nil:
		d.find(setup.Error, "binary", "flowgate is not on PATH, so hooks skip it in silence", "put "+self+" on PATH, and restart the agent")
	case !sameFile(found, self):
		d.find(setup.Warning, "binary", "hooks run "+found+", which is not this program", "replace it with "+self+", or run its doctor")
	default:
		d.find(setup.OK, "binary", found+" is on PATH, version "+release.Program(), "")
	}
}

// checkAllowance reports whether the project's commands may run.
func (d *checkup) checkAllowance() (mayRun bool) {
	if _, notSetUp := os.Stat(filepath.Join(d.root, ".flowgate")); notSetUp != nil && !gitdir.IsTop(d.root) {
		d.find(setup.Warning, "project", "this folder is in no repository, so rules on tool calls hold, but no default flow starts", "start the agent in a repository, or run `flowgate init` here")
		return false
	}
	if state := runner.StateDir(d.runner.Root()); state != filepath.Join(d.runner.Root(), filepath.FromSlash(world.StateDir)) {
		d.find(setup.OK, "project", "its runs are kept in "+state, "")
	}
	const mend = "read them with `flowgate allow --dry-run`, and run `flowgate allow` if you trust this project"
	switch allowance, err := d.runner.Allowance(); {
	case err != nil:
		return false // The config is reported below.
	case !allowance.Needed:
		return true
	case allowance.Holds:
		d.find(setup.OK, "allow", "you have allowed this project's commands", "")
		return true
	case allowance.Lapsed:
		d.find(setup.Warning, "allow", "the project's commands have changed since you allowed them, so no test runs", mend)
	default:
		d.find(setup.Warning, "allow", "you have not allowed this project's commands, so no test runs", mend)
	}
	return false
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// checkFlows reports whether the config, at least, is valid.
func (d *checkup) checkFlows() (config flow.Config, valid bool) {
	const mend = "edit what is named; `flowgate validate` checks it again"
	loader := d.runner.Loader()
	config, err := loader.Config()
	if err != nil {
		d.find(setup.Error, "config", strings.TrimSpace(err.Error()), mend)
		return config, false
	}
	d.find(setup.OK, "config", "valid; default flow: "+cmp.Or(config.Default, setup.NoFlow), "")
	names := loader.Names()
	if config.Default != "" && !slices.Contains(names, config.Default) {
		names = append(names, config.Default)
	}
	var problems []string
	listings := loader.List()
	for _, name := range names {
		if slices.ContainsFunc(listings, func(l flow.Listing) bool { return l.Name == name && l.Errors == 0 }) {
			continue
		}
		// A broken flow is also the problem of each flow that uses it.
		if _, err := loader.Load(name); err != nil && !slices.Contains(problems, err.Error()) {
			problems = append(problems, err.Error())
			d.find(setup.Error, "flows", strings.TrimSpace(err.Error()), mend)
		}
	}
	if len(problems) == 0 {
		d.find(setup.OK, "flows", text.Count(len(names), "flow")+", all valid", "")
	}
	return config, true
}

// checkRuns reports whether any run is open.
func (d *checkup) checkRuns() (open bool) {
	runs, err := d.runner.Runs()
	if err != nil {
		d.find(setup.Error, "runs", err.Error(), "upgrade flowgate if it says so; else delete that run's folder")
	}
	for _, run := range runs {
		if run.Run.Over() {
			continue
		}
		open = true
		where, id := run.Run.ID+" in "+place(run.Run), " --run "+run.Run.ID
		switch {
		case run.Session != d.runner.Session && isAbandoned(run):
			d.find(setup.Warning, "runs", fmt.Sprintf("%s was left %s by a session that has ended, and holds no other", where, setup.Ago(run.Updated)),
				"resume that session, send `flowgate resume"+id+"` in a new one, or run `flowgate abort"+id+"`")
		case run.Run.Status == engine.Paused:
			d.find(setup.Warning, "runs", where+" is paused, and holds nothing", "run `flowgate resume"+id+"`")
		default:
			d.find(setup.OK, "runs", where+" is active"+d.describeOwner(run), "")
		}
	}
	return open
}

// isAbandoned also counts a session that was killed, and so never said goodbye.
func isAbandoned(run runner.Summary) bool {
	const silence = 24 * time.Hour
	return run.Session != "" && (run.SessionEnded || hosts.IsGone(run.Process) || time.Since(run.Updated) > silence)
}

func (d *checkup) checkTests(commands []world.Command) {
	const mend = "set commands.test in .flowgate/config.yaml to a line that runs the tests"
	began := time.Now()
	d.showProgress("the tests", 0)
	result, err := testrun.Run(d.root, commands, "")
	took := time.Since(began)
	d.clearProgress()
	// What was only detected may be of no interest to this project's flows.
	useless := setup.Error
	if len(commands) == 0 {
		useless = setup.Warning
	}
	tail := ""
	if result.Tail != "" {
		tail = ":\n" + text.Indent(text.ClipMiddle(strings.TrimSpace(result.Tail), 600), "  ")
	}
	switch {
	case err != nil:
		d.find(setup.Error, "tests", err.Error(), mend)
	case result.Status == world.TestsNoRunner:
		d.find(useless, "tests", "there is no test runner, so tests() cannot pass"+tail, mend)
	case result.Status == world.TestsEmpty:
		d.find(useless, "tests", "the test command runs no test, so tests() cannot pass"+tail, "write a test, or "+mend)
	case result.Status == world.TestsBroken:
		d.find(useless, "tests", "the tests do not build or load"+tail, "mend that, or "+mend)
	case result.Status == world.TestsTimeout:
		d.find(setup.Error, "tests", "the tests were stopped at their time limit", "raise `timeout` of commands.test in .flowgate/config.yaml")
	case result.Status == world.TestsFailed:
		d.find(setup.Warning, "tests", "the tests run, and fail: "+cmp.Or(text.List(result.Failed, 3), "no test is named"+tail), "mend them before a flow needs them to pass")
	default:
		d.find(setup.OK, "tests", fmt.Sprintf("they pass, in %v", took.Round(100*time.Millisecond)), "")
	}
	d.add(setup.CheckTimeouts(d.root, took)...)
}
