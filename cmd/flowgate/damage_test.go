//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/internal/clitest"
)

const journalPattern = ".flowgate/state/runs/*/journal.jsonl"

// countedTwice is a project whose session "a" has a run that has counted to 2.
func countedTwice(t *testing.T) *project {
	t.Helper()
	p := newProject(t, counting())
	p.expect(0, p.command("a", "start", "counting"))
	p.expect(0, p.command("a", "fire", "count"))
	p.expect(0, p.command("a", "fire", "count"))
	return p
}

func (p *project) wantCount(want int) {
	p.t.Helper()
	if got := p.status("a").Vars["count"]; got != want {
		p.t.Fatalf("the count is %d, want %d", got, want)
	}
}

func TestATornJournalLosesOnlyItsLastStep(t *testing.T) {
	p := countedTwice(t)
	journal := p.only(journalPattern)
	whole := p.read(journal)
	lastStep := strings.LastIndex(whole, `{"seq":3`)
	for _, end := range []int{lastStep + 1, strings.LastIndex(whole, `{"v":`), len(whole) - 20, len(whole) - 1} {
		p.write(journal, whole[:end])
		p.wantCount(1)
		p.expect(0, p.command("a", "fire", "count"))
		p.wantCount(2)
		var entries []struct{ Seq int }
		if p.decode(p.command("a", "log", "--format", "json"), &entries); len(entries) != 3 || entries[2].Seq != 3 {
			t.Errorf("cut at %d, the journal has %v", end, entries)
		}
		if !strings.HasPrefix(p.read(journal), whole[:end]) {
			t.Errorf("cut at %d, the journal was rewritten", end)
		}
	}
	// A power cut can leave zeros where the data never arrived.
	p.write(journal, whole+strings.Repeat("\x00", 10000))
	p.expect(0, p.command("a", "fire", "count"))
	p.wantCount(3)
}

func TestTheJournalAloneRestoresARun(t *testing.T) {
	for name, spoil := range map[string]func(path string) error{
		"missing": os.Remove,
		"damaged": func(path string) error { return os.WriteFile(path, []byte("\x00garbage"), 0o644) },
	} {
		t.Run(name, func(t *testing.T) {
			p := countedTwice(t)
			err := filepath.WalkDir(filepath.Join(p.dir, ".flowgate/state"), func(path string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() || entry.Name() == "journal.jsonl" {
					return err
				}
				return spoil(path)
			})
			if err != nil {
				t.Fatal(err)
			}
			p.says(0, p.hook("a", "Stop", ""), `"block"`)
			p.wantCount(2)
		})
	}
}

func TestALostPinOfAnEditedFlowNeedsAReload(t *testing.T) {
	p := countedTwice(t)
	p.write(p.only(".flowgate/state/pins/*"), "garbage")
	flow := ".flowgate/flows/counting.yaml"
	p.write(flow, p.read(flow)+"description: Edited.\n")
	p.says(0, p.hook("a", "Stop", ""), "flowgate reload")
	p.expect(0, p.command("", "reload"))
	p.wantCount(2)
}

func TestRunsShareAPinAndMendIt(t *testing.T) {
	p := countedTwice(t)
	pin := p.only(".flowgate/state/pins/*")
	whole := p.read(pin)
	p.write(pin, "garbage")
	p.expect(0, p.command("b", "start", "counting"))
	if p.read(p.only(".flowgate/state/pins/*")) != whole {
		t.Error("the second run did not mend the pin")
	}
	p.wantCount(2)
}

func TestAnOverwrittenJournalIsReportedAndKept(t *testing.T) {
	p := countedTwice(t)
	journal := p.only(journalPattern)
	p.write(journal, "not a journal\n")
	p.says(2, p.command("a", "status"), "journal.jsonl:1: no step in it can be read")
	p.says(0, p.hook("a", "Stop", ""), "systemMessage")
	if p.read(journal) != "not a journal\n" {
		t.Error("the journal was changed")
	}
}

func TestANewerFormatIsRefusedUntouched(t *testing.T) {
	p := countedTwice(t)
	journal := p.only(journalPattern)
	newer := p.read(journal) + "{}\n" + `{"v":2,"run":"of another shape"}` + "\n"
	p.write(journal, newer)
	p.says(2, p.command("a", "fire", "count"), "Upgrade flowgate")
	p.says(2, p.command("", "abort"), "format version 2")
	p.says(0, p.hook("a", "Stop", ""), "Upgrade flowgate")
	if p.read(journal) != newer {
		t.Error("the journal was changed")
	}
}

func TestARenamedProjectKeepsItsRun(t *testing.T) {
	p := countedTwice(t)
	renamed := p.dir + " (renamed)"
	if err := os.Rename(p.dir, renamed); err != nil {
		t.Fatal(err)
	}
	p.dir = renamed
	p.says(0, p.hook("a", "Stop", ""), `"block"`)
	p.expect(0, p.command("a", "fire", "count"))
	p.wantCount(3)
	if said := p.expect(0, p.hook("a", "UserPromptSubmit", `, "prompt": "go on"`)); strings.Contains(said, "systemMessage") {
		t.Errorf("the move was taken for an edit: %s", said)
	}
}

// inOwnMounts runs a script in the project, where it may mount what it likes.
func (p *project) inOwnMounts(script string) string {
	p.t.Helper()
	if err := exec.Command("unshare", "-rm", "true").Run(); err != nil {
		p.t.Skipf("needs a mount namespace (unshare -rm): %v", err)
	}
	command := exec.Command("unshare", "-rm", "sh", "-c", script)
	command.Dir, command.Env = p.dir, append(clitest.Env(p.home), "CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID=a")
	return p.expect(0, command)
}

const lockedWrite = `echo '{"session_id": "a", "hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": {"file_path": "locked.txt"}}' | flowgate hook claude`

func wantAll(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	p := countedTwice(t)
	said := p.inOwnMounts(`
		cp -R .flowgate/state "$HOME/state" && mount -t tmpfs -o size=256k tmpfs .flowgate/state && cp -R "$HOME/state/." .flowgate/state || exit 1
		cat /dev/zero > .flowgate/state/filler 2>/dev/null
		count=2; while flowgate fire count >/dev/null; do count=$((count + 1)); done
		` + lockedWrite + `
		flowgate fire note
		rm .flowgate/state/filler
		flowgate fire count && flowgate eval --check "vars.count == $count + 1"`)
	wantAll(t, said, "cannot record the step, so the run is as it was", "no space left", `"deny"`)
	if p.read("notes.log") != "" {
		t.Error("a step that could not be recorded wrote its file")
	}
}

func TestAReadOnlyProjectSaysSo(t *testing.T) {
	p := countedTwice(t)
	said := p.inOwnMounts(`
		mount --bind . . && mount -o remount,bind,ro "$PWD" && cd "$PWD" || exit 1
		flowgate fire count; echo "exit $?"
		` + lockedWrite + ` && flowgate status --line`)
	wantAll(t, said, "read-only file system", "exit 2", `"deny"`, "counting.work")
	p.wantCount(2)
}
