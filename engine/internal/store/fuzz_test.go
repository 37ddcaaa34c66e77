package store

import (
	"os"
	"testing"

	"github.com/flowgate/flowgate/engine"
)

// Whatever a journal ends in, the next step is read back.
func FuzzJournal(f *testing.F) {
	const step = "{\"seq\":1}\n" + `{"v":1,"seq":1,"run":{"frames":[{"flow":"f","state":"a","vars":{"n":1}}]}}` + "\n"
	for _, seed := range []string{"", step, step + step[:30], step[:len(step)-1], "\n" + recordPrefix + "\n", "\n" + recordPrefix + "99,\n", "\x00\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, journal []byte) {
		run := Run{Dir: t.TempDir()}
		if err := os.WriteFile(run.journal(), journal, 0o644); err != nil {
			t.Fatal(err)
		}
		_, _ = run.Load()
		if err := run.append("entry", Record{Seq: 77, Run: engine.Run{Frames: []engine.Frame{{Flow: "f"}}}}); err != nil {
			t.Fatal(err)
		}
		_ = os.Remove(run.cacheFile())
		if record, err := run.Load(); err != nil || record.Seq != 77 {
			t.Errorf("loaded step %d, %v", record.Seq, err)
		}
		last := 0
		if run.Steps(func(_ []byte, after Record) error { last = after.Seq; return nil }) == nil && last != 77 {
			t.Errorf("the last step is %d", last)
		}
	})
}
