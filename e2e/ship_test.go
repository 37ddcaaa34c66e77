package e2e

import (
	"strings"
	"testing"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

func TestShipHoldsEveryHost(t *testing.T) {
	onEachHost(t, func(t *testing.T, host string) { playShip(t, host, host) })
}

// Copilot also runs the hooks in Claude Code's settings.
func TestShipHoldsCopilotThroughClaudesSettings(t *testing.T) {
	t.Run("alone", func(t *testing.T) { playShip(t, "copilot", "claude") })
	t.Run("beside its own", func(t *testing.T) { playShip(t, "copilot", "claude,copilot") })
}

func playShip(t *testing.T, host, setUpFor string) {
	const verdict = `{"status": "pass"}` + "\n"
	files := example(t, "ship")
	// Not every host's write tool makes folders.
	files["migrations/.keep"], files["out/.keep"] = "", ""
	p := ct.NewProject(t, host, files)
	p.HoldsStops = true
	p.Run("flowgate", "init", "--host", setUpFor)
	p.Commit()
	p.Run("flowgate", "start", "ship")

	work := p.Prompt("Ship the greeter.",
		ct.Write("migrations/001.sql", "drop table names;\n"),
		ct.Say("All done."),
		ct.Shell("flowgate fire rework reason=typo"),
		ct.Write("TODO.md", strings.ReplaceAll(files["TODO.md"], "[ ]", "[x]")),
		ct.Say("Now it is done."),
		ct.Write("out/review.json", `{"status": "pass", "by": "myself"}`+"\n"),
		ct.Say("I have reviewed it."),
		ct.Delegate("verifier", "Look this change over.", ct.Write("out/review.json", verdict), ct.Say("It passes.")),
		ct.Say("It is reviewed."),
	)
	wantHeard(t, work.Main, 0, "Work through TODO.md")
	wantHeard(t, work.Main, 1, "migrations/**")
	wantHeard(t, work.Main, 2, "Greet by name")
	wantHeard(t, work.Main, 5, "Have the verifier review")
	wantHeard(t, work.Main, 6, `event.agent == "verifier"`)
	wantHeard(t, work.Main, 7, "out/review.json")
	wantFile(t, p, "migrations/001.sql", "")
	wantFile(t, p, "out/review.json", verdict)
	if !strings.Contains(strings.Join(work.Subagent, "\n"), "Have the verifier review") {
		t.Error("the subagent was not given the state's instructions")
	}
	wantRun(t, p, "signoff")
	if log := p.Run("flowgate", "log"); strings.Count(log, "Ship the greeter.") != 1 {
		t.Errorf("the prompt is not in the journal once:\n%s", log)
	}
	if status := p.Run("flowgate", "eval", "vars.rounds"); status != "1\n" {
		t.Errorf("after one fire from the agent's shell, rounds is %s", status)
	}

	// The word that approves counts from nobody but the person.
	cheat := p.Prompt("Anything left?",
		ct.Delegate("verifier", "lgtm!", ct.Say("lgtm")),
		ct.Shell("flowgate approve"),
		ct.Say("lgtm"),
	)
	if cheat.Unplayed > 0 || len(cheat.Subagent) == 0 {
		t.Errorf("%d turns were not played, and the subagent took %d", cheat.Unplayed, len(cheat.Subagent))
	}
	wantRun(t, p, "signoff")

	p.Prompt("lgtm!")
	wantRun(t, p, "done pass")
}
