package stats

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flowgate/flowgate/engine/runner"
)

// refusedStop is the two lines that a journal has for one step.
func refusedStop(seq int) string {
	at := time.Date(2026, 1, seq, 0, 0, 0, 0, time.UTC).Format(time.RFC3339)
	return fmt.Sprintf(`{"seq":%[1]d,"time":%[2]q,"session":"s","event":{"name":"hook.stop"},"outcome":{"decision":"refuse","refusal":{"kind":"guard","place":"f.s","guard":"g"}},"read":{"waited_ms":{"tests()":%[1]d}}}
{"v":1,"seq":%[1]d,"run":{"id":"f","status":"active","frames":[{"flow":"f","state":"s"}]},"updated":%[2]q}
`, seq, at)
}

func save(tb testing.TB, project *runner.Runner, run, journal string) {
	tb.Helper()
	folder := filepath.Join(project.Dir, ".flowgate", "state", "runs", run)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "journal.jsonl"), []byte(journal), 0o644); err != nil {
		tb.Fatal(err)
	}
}

func TestACounterFollowsAGrowingJournal(t *testing.T) {
	project, counter := &runner.Runner{Dir: t.TempDir()}, new(Counter)
	want := func(since time.Time, refused int, waited Wait) {
		t.Helper()
		report, err := counter.Count(project, since)
		if err != nil || len(report.Gates) != 1 || report.Gates[0].Refused != refused || report.Waited != waited || report.Runs.Open != 1 {
			t.Errorf("since %v: got %+v, %v", since, report, err)
		}
	}
	save(t, project, "f", refusedStop(1))
	want(time.Time{}, 1, Wait{Count: 1, Total: 1, Median: 1, Longest: 1})

	// A step that a kill cut short never happened.
	torn := refusedStop(4)
	save(t, project, "f", refusedStop(1)+refusedStop(2)+refusedStop(3)+torn[:len(torn)-9])
	want(time.Time{}, 3, Wait{Count: 3, Total: 6, Median: 2, Longest: 3})
	want(time.Date(2026, 1, 3, 0, 0, 0, 0, time.UTC), 1, Wait{Count: 1, Total: 3, Median: 3, Longest: 3})
}

func TestOnlyThePersonsAbortIsAnOverride(t *testing.T) {
	for event, want := range map[string]int{`"run.abort"`: 1, `"run.abort","source":"lapsed"`: 0} {
		project := &runner.Runner{Dir: t.TempDir()}
		abort := strings.NewReplacer(`"hook.stop"`, event, `"outcome"`, `"unused"`).Replace(refusedStop(2))
		save(t, project, "f", refusedStop(1)+abort)
		if report, err := new(Counter).Count(project, time.Time{}); err != nil || len(report.Overrides) != want || report.Gates[0].Overridden != want {
			t.Errorf("%s: got %+v, %v", event, report, err)
		}
	}
}

func BenchmarkCount5000Runs(b *testing.B) {
	const runs, steps = 5000, 10
	project, journal := &runner.Runner{Dir: b.TempDir()}, ""
	for seq := range steps {
		journal += refusedStop(seq + 1)
	}
	for run := range runs {
		save(b, project, fmt.Sprint(run), journal)
	}
	count := func(b *testing.B, counter *Counter) {
		if report, err := counter.Count(project, time.Time{}); err != nil || report.Waited.Count != runs*steps {
			b.Fatal(report.Waited, err)
		}
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			count(b, new(Counter))
		}
	})
	b.Run("again", func(b *testing.B) {
		counter := new(Counter)
		for count(b, counter); b.Loop(); {
			count(b, counter)
		}
	})
}
