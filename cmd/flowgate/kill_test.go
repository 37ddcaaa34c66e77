//go:build unix

package main

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// killer ends processes at random instants. It widens or narrows its window so
// that about three in four are cut short, however fast the machine is.
type killer struct {
	random *rand.Rand
	window time.Duration
	kills  int
}

func newKiller() *killer {
	return &killer{random: rand.New(rand.NewPCG(1, 2)), window: 10 * time.Millisecond}
}

func (k *killer) run(t *testing.T, command *exec.Cmd) (killed bool) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	timer := time.AfterFunc(time.Duration(k.random.Int64N(int64(k.window))), func() { _ = command.Process.Kill() })
	defer timer.Stop()
	if err := command.Wait(); err == nil {
		k.window -= k.window * 3 / 50
		return false
	} else if command.ProcessState.Exited() {
		t.Fatalf("%v: %v", command.Args[1:], err)
	}
	k.window += k.window / 50
	k.kills++
	return true
}

// statusAfterAnEvent first sends an event that the flow ignores, since only a
// step clears up after a kill. Reading changes nothing.
func (p *project) statusAfterAnEvent(session string) status {
	p.expect(0, p.hook(session, "PreCompact", ""))
	return p.status(session)
}

func TestAKillLeavesTheOldStateOrTheNew(t *testing.T) {
	t.Parallel()
	p, k := newProject(t, counting()), newKiller()
	p.expect(0, p.command("a", "start", "counting"))
	count, amongActions := 0, 0
	for k.kills < rounds(400) {
		step := p.command("a", "fire", "note")
		if k.random.IntN(2) == 0 {
			step = p.hook("a", "PostToolUse", readFields)
		}
		killed := k.run(t, step)
		logged := p.read("notes.log")
		now := p.statusAfterAnEvent("a")
		switch after := now.Vars["count"]; {
		case after == count+1, after == count && killed:
			count = after
		default:
			t.Fatalf("the count went from %d to %d (killed: %t)", count, after, killed)
		}
		if logged != numbers(count) {
			amongActions++
		}
		if ticked := strings.Contains(p.read("TODO.md"), "[x]"); now.Status != "active" || p.read("notes.log") != numbers(count) || ticked != (count%2 == 1) {
			t.Fatalf("after %d steps the run is %s, the list %q and the log:\n%s", count, now.Status, p.read("TODO.md"), p.read("notes.log"))
		}
	}
	entries, _ := os.ReadDir(p.dir)
	for _, entry := range entries {
		if !slices.Contains([]string{".flowgate", "TODO.md", "notes.log"}, entry.Name()) {
			t.Errorf("a kill left %s in the project", entry.Name())
		}
	}
	t.Logf("%d kills, %d of them among actions; %d steps taken", k.kills, amongActions, count)
}

func TestAKilledShellLineIsNeverRepeated(t *testing.T) {
	t.Parallel()
	p, k := newProject(t, counting()), newKiller()
	p.expect(0, p.command("a", "start", "counting"))
	// mayHaveRun holds the steps that were completed or that paused the run.
	mayHaveRun := map[string]bool{}
	deploys, pauses := 0, 0
	for attempt := 0; k.kills < rounds(200); attempt++ {
		id := strconv.Itoa(attempt)
		k.run(t, p.command("a", "fire", "deploy", "id="+id))
		now := p.statusAfterAnEvent("a")
		mayHaveRun[id] = now.Vars["deploys"] > deploys || now.Status == "paused"
		if now.Vars["deploys"] > deploys && !slices.Contains(strings.Fields(p.read("deploys.log")), id) {
			t.Fatalf("step %s counts, but its line never ran", id)
		}
		if deploys = now.Vars["deploys"]; now.Status == "paused" {
			pauses++
			p.expect(0, p.command("a", "resume"))
		}
	}
	for _, id := range strings.Fields(p.read("deploys.log")) {
		if !mayHaveRun[id] {
			t.Errorf("the line of step %s ran twice, or without the run's knowing", id)
		}
		mayHaveRun[id] = false
	}
	t.Logf("%d kills, %d of them paused the run; %d steps taken", k.kills, pauses, deploys)
}

func TestAKilledStartOrEndLeavesAWholeRunOrNone(t *testing.T) {
	t.Parallel()
	p, k := newProject(t, counting()), newKiller()
	for k.kills < rounds(120) {
		active := p.status("a").Status == "active"
		held := strings.Contains(p.expect(0, p.hook("a", "PreToolUse", `, "tool_name": "Write", "tool_input": {"file_path": "locked.txt"}`)), `"deny"`)
		if active != held {
			t.Fatalf("status says active: %t, but the hooks hold the session: %t", active, held)
		}
		if active {
			k.run(t, p.command("a", "fire", "finish"))
			continue
		}
		// Each edit has the start store a new shared pin.
		p.write(".flowgate/flows/counting.yaml", counting()[".flowgate/flows/counting.yaml"]+"description: Edit "+strconv.Itoa(k.kills)+".\n")
		k.run(t, p.command("a", "start", "counting"))
	}
	// Pruning is killed too, with every pin old enough to be taken for unused.
	pins, _ := filepath.Glob(filepath.Join(p.dir, ".flowgate/state/pins/*"))
	for _, pin := range pins {
		if err := os.Chtimes(pin, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	for k.run(t, p.command("", "prune")) {
	}
	p.write(".flowgate/flows/counting.yaml", "no flow that a lost pin could be made from")
	var runs []status
	p.decode(p.command("", "runs", "--json"), &runs)
	for _, run := range runs {
		if log := p.expect(0, p.command("", "log", "--run", run.Run)); !strings.Contains(log, "run.start") || strings.Contains(log, "work -> done") != (run.Status == "finished") {
			t.Errorf("run %s is %s, and its log is:\n%s", run.Run, run.Status, log)
		}
	}
}

func TestRulesHoldAfterAKill(t *testing.T) {
	t.Parallel()
	p, k := newProject(t, nil), newKiller()
	for round := 0; k.kills < rounds(60); round++ {
		// An edit has the hook that is killed compile and store the rules anew.
		session, banned := strconv.Itoa(round/10), "tool"+strconv.Itoa(round/3)
		p.write(".flowgate/rules.yaml", "rules: { ban: { deny: { shell: ["+banned+"] } } }\n")
		k.run(t, p.hook(session, "PreToolUse", shellFields(banned)))
		if reply := p.expect(0, p.hook(session, "PreToolUse", shellFields(banned))); !strings.Contains(reply, `"deny"`) || strings.Contains(reply, "cannot") {
			t.Fatalf("after a kill, %s got %s", banned, reply)
		}
	}
	p.says(0, p.command("", "log", "--rules"), "refused by ban")
}

func TestAKillLeavesNoStaleTestResult(t *testing.T) {
	t.Parallel()
	p, k := newProject(t, tested()), newKiller()
	for _, session := range []string{"a", "b"} {
		p.expect(0, p.command(session, "start", "tested"))
	}
	for round := 0; k.kills < rounds(20); round++ {
		code := round % 2
		p.write("code", strconv.Itoa(code)+strings.Repeat("\n", round))
		k.run(t, p.hook("a", "PreCompact", ""))
		p.expect(code, p.command("b", "fire", "check"))
	}
}
