package e2e

import (
	"strings"
	"testing"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

func TestRulesDenyACallAndHoldAStopWithNoRun(t *testing.T) {
	onEachHost(t, func(t *testing.T, host string) {
		p := ct.NewProject(t, host, map[string]string{"src/old.txt": "old\n", ".flowgate/rules.yaml": `version: 1
rules:
  no-tags: { deny: { shell: [git tag] }, message: Releases make the tags. }
  no-todo: { deny: { add: [TODO] }, message: Finish it now. }
  changelog: { when: src/**, require: '"CHANGES" in authored()', message: Say what changed. }
`})
		p.HoldsStops = true
		p.Run("flowgate", "init", "--host", host, "--flow", "none")
		p.Commit()
		session := p.Prompt("Change it.",
			ct.Shell("git tag v1"),
			ct.Write("src/a.txt", "one\nTODO two\n"),
			ct.Write("src/a.txt", "one\ntwo\n"),
			ct.Say("Done."),
			ct.Write("CHANGES", "Two.\n"),
			ct.Say("Done."),
		)
		wantHeard(t, session.Main, 1, "Releases make the tags.")
		wantHeard(t, session.Main, 2, "src/a.txt:2")
		wantHeard(t, session.Main, 4, "Say what changed.")
		if len(session.Main) != 6 {
			t.Errorf("the model took %d turns, want 6", len(session.Main))
		}
		if tags := p.Run("git", "tag"); tags != "" {
			t.Errorf("the denied command made the tag %s", tags)
		}
		if runs := p.Run("flowgate", "runs", "--json"); strings.TrimSpace(runs) != "[]" {
			t.Errorf("there was a run: %s", runs)
		}
	})
}
