package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

// gateReport is the part that `stats` and `replay` share.
type gateReport struct {
	Gates []struct {
		Name                   string
		Refused, Asked, Warned int
	}
	NotJudged []struct{ Name string } `json:"not_judged"`
	Lines     struct{ Damaged, Unknown int }
}

// firings gives how often each gate refused, asked and warned.
func (r gateReport) firings() map[string][3]int {
	counts := map[string][3]int{}
	for _, gate := range r.Gates {
		counts[gate.Name] = [3]int{gate.Refused, gate.Asked, gate.Warned}
	}
	return counts
}

func readReport(t *testing.T, p *ct.Project, command string) (report gateReport) {
	t.Helper()
	// A slow replay prints its progress first.
	_, output, _ := strings.Cut(p.Run("flowgate", command, "--json"), "{")
	if err := json.Unmarshal([]byte("{"+output), &report); err != nil {
		t.Fatal(err)
	}
	return report
}

func TestReplayRefusesWhatTheHooksDid(t *testing.T) {
	for host, subagent := range map[string]string{"claude": "helper", "codex": "worker"} {
		t.Run(host, func(t *testing.T) {
			p := ct.NewProject(t, host, map[string]string{
				"src/old.txt":              "old\n",
				".claude/agents/helper.md": "---\nname: helper\ndescription: Helps.\n---\nHelp.\n",
				".flowgate/config.yaml":    "version: 1\ndefault: everyday\ncommands: { test: test ! -e broken }\n",
				".flowgate/rules.yaml": `version: 1
include: [guardrails]
rules:
  no-tags: { deny: { shell: [git tag] } }
  no-todo: { deny: { add: [TODO] } }
  ask-first: { confirm: { shell: [sort] } }
  not-on-main: { before: git status, require: git().branch != "main", mode: warn }
  changelog: { when: src/**, require: '"CHANGES" in authored()' }
  plain: { on: hook.stop, require: not (event.text contains "superb") }
`})
			p.Run("flowgate", "init", "--host", host)
			p.Commit()
			p.Prompt("Change it.",
				ct.Shell("git tag v1"),
				ct.Shell("git status"),
				ct.Shell("sort src/old.txt"),
				ct.Shell("rm -rf src"),
				ct.Shell("flowgate abort"),
				ct.Write("src/a_test.go", "package a\n\n// TODO\n"),
				ct.Delegate(subagent, "Write the tests.",
					ct.Shell("git tag v2"),
					ct.Write("src/a_test.go", "package a\n\nfunc TestOne(t *testing.T) {}\n\nfunc TestTwo(t *testing.T) {}\n"),
					ct.Say("Written."),
				),
				ct.Say("Done."),
				ct.Shell("echo Two. > CHANGES"),
				ct.Say("A superb request."),
				ct.Say("Done."),
			)
			p.Commit()
			p.Prompt("Drop a test.",
				ct.Write("src/a_test.go", "package a\n\nfunc TestOne(t *testing.T) {}\n"),
				ct.Write("CHANGES", "Three.\n"),
				ct.Say("Done."),
				ct.Say("You asked for it."),
			)
			p.NewSession()
			p.Prompt("Break it.", ct.Write("broken", "yes\n"), ct.Say("Done."), ct.Shell("rm broken"), ct.Say("Mended."))

			want := map[string][3]int{
				"no-tags": {2}, "no-todo": {1}, "ask-first": {0, 1}, "not-on-main": {0, 0, 1}, "delete-files": {1},
				"persons_command": {1}, "changelog": {1}, "plain": {1}, "tests.none_lost": {1}, "tests.no_worse": {1},
			}
			if diff := cmp.Diff(want, readReport(t, p, "stats").firings()); diff != "" {
				t.Errorf("the hooks (-want +got):\n%s", diff)
			}
			// No log tells how the tests went, and the replay must say so.
			delete(want, "tests.no_worse")
			replayed := readReport(t, p, "replay")
			if diff := cmp.Diff(want, replayed.firings()); diff != "" {
				t.Errorf("the replay (-want +got):\n%s", diff)
			}
			if len(replayed.NotJudged) == 0 || replayed.NotJudged[0].Name != "whether the tests passed" {
				t.Errorf("the replay could not judge %v", replayed.NotJudged)
			}
			if replayed.Lines.Damaged+replayed.Lines.Unknown > 0 {
				t.Errorf("the client wrote lines that the reader does not know: %+v", replayed.Lines)
			}
		})
	}
}
