package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/flowgate/flowgate/engine/world"
)

// gate makes a command wait until the test opens it.
const gate = "touch $OUT/waiting; until [ -e $OUT/open ]; do sleep 0.01; done; "

// withCommand is a repository whose command "c" counts its runs.
func withCommand(t *testing.T, line string, cache bool) *project {
	t.Parallel()
	p := newProject(t, inGit+"touch $OUT/runs")
	p.Commands = map[string][]world.Command{"c": {{Run: p.expand("echo >> $OUT/runs; " + line), Cache: cache, Timeout: time.Minute}}}
	return p
}

func (p *project) wantRuns(want int) {
	p.Helper()
	p.equal(strconv.Itoa(want), p.sh("wc -l < $OUT/runs"))
}

// ask plays a step that needs "c", as the runner does.
func (p *project) ask(artifacts ...string) world.CommandResult {
	p.Helper()
	w := p.step()
	result, err := w.Command("c", artifacts)
	if w.wanted != nil {
		changed, failure := w.Await(0, nil)
		p.ok(failure)
		p.equal([]string{}, changed)
		result, err = w.Command("c", artifacts)
	}
	p.ok(err)
	w.Consume()
	return result
}

func (p *project) wanting() *Workspace {
	p.Helper()
	w := p.step()
	if _, err := w.Command("c", nil); !errors.Is(err, world.ErrNotRun) || w.wanted == nil {
		p.Fatalf("got %v, want ErrNotRun", err)
	}
	return w
}

// leavePending is a hook that gives up on a command that waits at the gate.
func (p *project) leavePending() {
	p.Helper()
	_, err := p.wanting().Await(time.Millisecond, nil)
	if !errors.Is(err, world.ErrPending) {
		p.Fatalf("got %v, want ErrPending", err)
	}
	p.wantError(err, `command("c") has run for`)
	p.sh("until [ -e $OUT/waiting ]; do sleep 0.01; done")
}

func (p *project) finishPending() {
	p.sh("touch $OUT/open; until ls " + p.RunDir + "/jobs/*/result.json; do sleep 0.01; done")
}

func TestAnUncachedResultServesOneStep(t *testing.T) {
	p := withCommand(t, "echo $CI $FLOWGATE; cat; exit 3", false)
	p.equal(world.CommandResult{Code: 3, Tail: "1 off"}, p.ask())
	p.ask()
	p.wantRuns(2)
}

func TestAPassLastsUntilTheWorkChanges(t *testing.T) {
	p := withCommand(t, "true", true)
	p.sh("echo x > a")
	p.ask("notes")
	p.step().ForgetFailures()
	p.sh("touch b; echo n > notes; save")
	p.ask("notes")
	p.wantRuns(1)
	p.sh("echo y > a")
	p.ask("notes")
	p.wantRuns(2)
	p.Commands["c"][0].Run += "; false"
	p.equal(false, p.ask("notes").OK)
}

func TestAFailureLastsUntilForgotten(t *testing.T) {
	p := withCommand(t, gate+"false", true)
	p.leavePending()
	p.finishPending()
	p.step().ForgetFailures() // No step has had it yet.
	p.ask()
	p.ask()
	p.wantRuns(1)
	p.step().ForgetFailures()
	p.ask()
	p.wantRuns(2)
}

func TestAJobSurvivesItsRunBeingRenamed(t *testing.T) {
	p := withCommand(t, gate+"echo done", false)
	p.leavePending()
	p.ok(os.Rename(p.RunDir, p.RunDir+"b"))
	p.RunDir += "b"
	p.sh("touch $OUT/open")
	p.equal("done", p.ask().Tail)
	p.wantRuns(1)
}

func TestHooksShareAJob(t *testing.T) {
	p := withCommand(t, gate, false)
	var waiting, done sync.WaitGroup
	for range 6 {
		w := p.wanting()
		waiting.Add(1)
		arrived := sync.OnceFunc(waiting.Done)
		done.Go(func() {
			defer arrived()
			_, err := w.Await(0, func(string, time.Duration) { arrived() })
			if result, failure := w.Command("c", nil); err != nil || failure != nil || !result.OK {
				t.Error(result, err, failure)
			}
			w.Consume()
		})
	}
	waiting.Wait()
	p.sh("touch $OUT/open")
	done.Wait()
	p.wantRuns(1)
}

func TestWorkThatChangesMeanwhileVoidsTheResult(t *testing.T) {
	p := withCommand(t, gate, true)
	changed, err := p.wanting().Await(0, func(string, time.Duration) {
		if _, err := os.Stat(filepath.Join(p.Root, "new")); err != nil {
			p.sh("echo x > a; echo x > new")
			p.step().AgentWrote([]string{"new"})
			p.sh("touch $OUT/open")
		}
	})
	p.ok(err)
	p.equal([]string{"a", "new"}, changed)
	p.sh("git checkout a; rm new")
	p.wanting()
}

func TestAFileCommittedMeanwhileIsNoLeftover(t *testing.T) {
	p := withCommand(t, gate, true)
	since := p.snapshot()
	p.leavePending()
	p.sh("echo x > pulled; save")
	p.finishPending()
	p.wantChanged(since, "pulled")
	p.wanting()
}

func TestAJobOnOlderWorkIsFollowedByANewOne(t *testing.T) {
	p := withCommand(t, "seen=$(cat a); "+gate+"echo $seen", true)
	p.leavePending()
	p.sh("echo newer > a")
	w := p.wanting()
	changed, err := w.Await(0, func(string, time.Duration) { p.sh("touch $OUT/open") })
	p.ok(err)
	p.equal([]string{}, changed)
	p.equal("newer", p.ask().Tail)
}

func TestADeadJobIsRestarted(t *testing.T) {
	p := withCommand(t, "[ -e $OUT/once ] || { touch $OUT/once; kill -9 $PPID; }", false)
	p.equal(true, p.ask().OK)
	p.wantRuns(2)
	p.Commands["c"][0].Run = "kill -9 $PPID"
	_, err := p.wanting().Await(0, nil)
	p.wantError(err, "ended twice without a result")
}

func TestLeftovers(t *testing.T) {
	p := withCommand(t, "wc -l < $OUT/runs > cover.out", true)
	since := p.snapshot()
	p.ask()
	p.ask()
	p.wantRuns(1)
	p.wantChanged(since)

	p.RunDir += "-later"
	since = p.snapshot()
	p.ask()
	p.wantChanged(since)

	p.sh("echo x > a; save") // With the leftover in it.
	p.ask()
	p.ask()
	p.wantRuns(3)
	p.wantChanged(since, "a")

	since = p.snapshot()
	p.sh("echo mine > cover.out")
	p.wantChanged(since, "cover.out")
	p.wanting()
}

func TestALeftoverThatTheAgentWritesIsWork(t *testing.T) {
	p := withCommand(t, "touch made", true)
	since := p.snapshot()
	p.ask()
	p.sh("rm made")
	p.step().AgentWrote([]string{"made"})
	p.sh("touch made")
	p.wantChanged(since)
	p.sh("echo x > made; echo x > Cargo.lock")
	p.step().AgentWrote([]string{"made", "Cargo.lock"})
	p.wantChanged(since, "Cargo.lock", "made")
	p.wanting()
}

func TestAnActionOfTheStepMakesItsResultStale(t *testing.T) {
	p := withCommand(t, "true", false)
	w := p.wanting()
	_, err := w.Await(0, nil)
	p.ok(err)
	p.ok(w.WriteFile("a", []byte("a\n")))
	_, err = w.Command("c", nil)
	p.ok(err)
	_, err = w.Run("echo x > a")
	p.ok(err)
	_, err = w.Command("c", nil)
	p.equal(true, errors.Is(err, world.ErrNotRun))
}

func TestRestartDropsUncachedResults(t *testing.T) {
	p := withCommand(t, "true", false)
	w := p.wanting()
	_, err := w.Await(0, nil)
	p.ok(err)
	w.Restart()
	_, err = w.Command("c", nil)
	p.equal(true, errors.Is(err, world.ErrNotRun))
}

func TestWithNoRunNothingIsKept(t *testing.T) {
	p := withCommand(t, "touch made", true)
	p.sh("rm -r .flowgate")
	p.RunDir = ""
	p.equal(true, p.ask().OK)
	p.equal(".git\na\nb\nmade", p.sh("LC_ALL=C ls -A"))
}

func TestReadOnlyReadsButNeverRuns(t *testing.T) {
	p := withCommand(t, "true", true)
	p.ReadOnly = true
	_, err := p.wanting().Await(0, nil)
	p.equal(true, errors.Is(err, world.ErrNotRun))
	p.wantRuns(0)
	p.ReadOnly = false
	p.ask()
	p.ReadOnly = true
	p.equal(true, p.ask().OK)
}

func TestAListOfCommandsEndsAtTheFirstFailure(t *testing.T) {
	p := withCommand(t, "true", false)
	p.sh("mkdir web; echo here > web/f")
	p.Commands["c"] = append([]world.Command{{Run: "true"}, {Run: "cat f; exit 2", Dir: "web"}}, p.Commands["c"]...)
	p.equal(world.CommandResult{Code: 2, Tail: "here"}, p.ask())
	p.wantRuns(0)
}

func TestAnUnknownCommandSaysHowToAddIt(t *testing.T) {
	p := withCommand(t, "true", false)
	w := p.wanting()
	_, err := w.Command("lint", nil)
	p.wantError(err, "add it under `commands` in .flowgate/config.yaml")
	p.equal(false, w.wanted != nil)
}

func TestAReportThatWasThereBeforeIsNoWork(t *testing.T) {
	p := newProject(t, inGit+"echo old > r.xml")
	command := world.Command{Run: `echo '<testsuite><testcase name="a"/></testsuite>' > r.xml`, JUnit: "r.xml"}
	w := p.step()
	_, err := w.TestsWith(command, nil)
	p.equal(true, errors.Is(err, world.ErrNotRun))
	changed, err := w.Await(0, nil)
	p.ok(err)
	p.equal([]string{}, changed)
	result, err := p.step().TestsWith(command, nil)
	p.ok(err)
	p.equal(world.TestResult{Status: world.TestsPassed, Passed: []string{"a"}}, result)
}

func TestAnOlderFileThatEachTestRunRewritesIsALeftover(t *testing.T) {
	for _, byAgent := range []bool{false, true} {
		p := newProject(t, inGit+"echo old > run.log")
		p.Commands = map[string][]world.Command{"test": {{Run: "echo more >> run.log"}}}
		second := []string{}
		if byAgent {
			p.step().AgentWrote([]string{"run.log"})
			second = []string{"run.log"}
		}
		w := p.step()
		for _, want := range [][]string{{"run.log"}, second} {
			_, err := w.Tests("", nil)
			p.equal(true, errors.Is(err, world.ErrNotRun))
			changed, err := w.Await(0, nil)
			p.ok(err)
			p.equal(want, changed)
		}
	}
}
