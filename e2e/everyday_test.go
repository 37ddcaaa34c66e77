package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

// This is how a CI job runs the agent: it may edit files, and nobody is there
// to allow a command. So the default must need none.
func TestClaudeWithNoShellIsHeldOnABrokenTestAndMendsIt(t *testing.T) {
	const mended = "module.exports = n => Number(n) / 2\n"
	p := ct.NewProject(t, "claude", map[string]string{
		"half.js":      "module.exports = n => n / 2\n",
		"half.test.js": `require("node:test")("halves", () => require("node:assert").equal(require("./half")(5), 2.5))` + "\n",
	})
	p.Run("flowgate", "init", "--host", "claude")
	p.Commit()
	p.AsksForShell, p.Args = true, []string{"--disallowedTools", "Bash"}

	session := p.Prompt("Make half say that it takes strings.",
		ct.Shell("git tag shell"),
		ct.Write("half.js", "module.exports = n => Math.floor(Number(n) / 2)\n"),
		ct.Say("It is done."),
		ct.Write("half.js", mended),
		ct.Say("Now it is done."),
	)
	if tags := p.Run("git", "tag"); tags != "" {
		t.Errorf("the agent had a shell, and made the tag %s", tags)
	}
	wantHeard(t, session.Main, 0, "Work as usual")
	wantHeard(t, session.Main, 3, "Mend what fails: half.test.js::halves")
	if len(session.Main) != 5 {
		t.Errorf("the model took %d turns, want 5 with one refusal:\n%s", len(session.Main), p.Run("flowgate", "log"))
	}
	wantFile(t, p, "half.js", mended)
	wantRun(t, p, "done pass")

	const receipt = "flowgate: pass. 1 file; 1 test passes."
	if shown := notices(session.Output); len(shown) == 0 || !strings.HasSuffix(shown[len(shown)-1], receipt) {
		t.Errorf("the person was shown %q, want %q last:\n%s", shown, receipt, session.Output)
	}
}

// notices gives what headless Claude Code shows the person on behalf of hooks.
// The hooks' raw replies, which it also prints, are not among them.
func notices(output string) []string {
	var shown []string
	for line := range strings.Lines(output) {
		var message struct{ Type, Subtype, Content string }
		if json.Unmarshal([]byte(line), &message) == nil && message.Type == "system" && message.Subtype == "informational" {
			shown = append(shown, message.Content)
		}
	}
	return shown
}
