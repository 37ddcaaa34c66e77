package e2e

import (
	"strings"
	"testing"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

// `opencode run` cannot be held, so the person is told. A subagent can be, since its caller waits.
func TestOpenCodeRunHoldsASubagentAndSaysWhatIsUnfinished(t *testing.T) {
	p := ct.NewProject(t, "opencode", map[string]string{".flowgate/flows/survey.yaml": `version: 1
name: survey
guards:
  noted: { expr: 'exists("notes.md")', message: Write the notes. }
  summed: { expr: 'exists("summary.md")', message: Write summary.md. }
initial: looking
states:
  looking:
    on:
      hook.subagent_stop: { require: [noted], to: summing }
  summing:
    on:
      hook.stop: { require: [summed], to: done }
  done: { final: pass }
`})
	p.Run("flowgate", "init", "--host", "opencode", "--flow", "survey")
	session := p.Prompt("Survey it.",
		ct.Delegate("researcher", "Look around.", ct.Say("Nothing."), ct.Write("notes.md", "Dust.\n"), ct.Say("Noted now.")),
	)
	wantHeard(t, session.Subagent, 1, "Write the notes.")
	wantHeard(t, session.Main, 1, "Noted now.")
	if !strings.Contains(session.Output, "survey.summing is unfinished") || !strings.Contains(session.Output, "summary.md") {
		t.Errorf("the person was not told what is unfinished:\n%s", session.Output)
	}
	wantRun(t, p, "summing")
}

func TestOpenCodesTerminalHoldsAStop(t *testing.T) {
	p := deskProject(t, "opencode")
	p.Run("flowgate", "start", "desk")
	term := p.Open("--prompt=Tidy up.", ct.Say("It is tidy."), ct.Shell("flowgate ask 'Which desk?'"), ct.Say("I wait."))
	term.WaitFor("the agent asks: Which desk?")
	wantHeard(t, term.Transcript().Main, 1, "do not stop yet")
	if log := p.Run("flowgate", "log"); strings.Count(log, "hook.prompt") != 1 || strings.Count(log, "hook.stop") != 2 {
		t.Errorf("want the person's one prompt and two stops:\n%s", log)
	}
}
