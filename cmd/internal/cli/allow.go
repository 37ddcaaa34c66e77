package cli

import (
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/cmd/internal/hosts/setup"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) allowCommand() *cli.Command {
	return &cli.Command{
		Name:  "allow",
		Usage: "let your own hooks, or the plugin's, run this project's commands",
		Description: "Hooks from `init --user` or the plugin run no test or other command of a project until you\n" +
			"allow it. That lapses when the commands change. Run it in a terminal, or send it as a prompt.\n\n" + sandboxWarning + "\n\n" +
			"Example:\n  flowgate allow --dry-run   # list the commands\n  flowgate allow",
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "remove", Usage: "take it back", DisableDefaultText: true}, dryRunFlag()},
		Action: a.allow,
	}
}

func (a *app) allow(c *cli.Context) error {
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	if !a.runner.InProject() {
		a.runner.Dir = setup.Root(a.runner.Dir)
	}
	if c.Bool("remove") {
		return a.revoke()
	}
	// A hook cannot see into a script, so the command itself keeps the agent out.
	if _, isPrompt := a.stdout.(*transcript); hosts.InAgentsShell(os.Getenv) && !isPrompt && !a.runner.DryRun {
		fmt.Fprintln(a.stderr, "flowgate: this is an agent's shell, and only the person can allow commands. They can send `flowgate allow` as a prompt, or run it in a terminal.")
		return errRefused
	}
	allowance, err := a.runner.Allow()
	if err != nil {
		return fmt.Errorf("%w\nNothing was allowed", err)
	}
	verb := "Allowed"
	if a.runner.DryRun {
		verb = "Would allow"
	}
	fmt.Fprintf(a.stdout, "%s in %s:\n", verb, allowance.Project)
	for _, command := range allowance.Commands {
		fmt.Fprintln(a.stdout, text.Indent(text.Printable(command), "  "))
	}
	if len(allowance.Commands) == 0 {
		fmt.Fprintln(a.stdout, "  no command of its own, as it has none yet")
	}
	fmt.Fprintln(a.stdout, "They run with your rights, outside the agent's sandbox, and so does all that they call.\n"+
		"This lapses when they change. `flowgate allow --remove` takes it back.")
	if last, err := a.runner.Receipt(); err == nil && last.Over() && last.Tests.NotAllowed {
		fmt.Fprintln(a.stdout, "The last run's changes are still untested, and later runs would take a failure for an old one.\n"+
			"Run `flowgate doctor` now, which runs the tests.")
	}
	return nil
}

func (a *app) revoke() error {
	revoked, err := a.runner.RevokeAllowance()
	switch {
	case err != nil:
	case !revoked:
		fmt.Fprintf(a.stdout, "Nothing was allowed in %s.\n", a.runner.Root())
	case a.runner.DryRun:
		fmt.Fprintf(a.stdout, "Would no longer allow the commands of %s.\n", a.runner.Root())
	default:
		fmt.Fprintf(a.stdout, "The commands of %s are no longer allowed. Hooks of its own, if it has any, still run them.\n", a.runner.Root())
	}
	return err
}
