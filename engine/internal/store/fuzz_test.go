package store

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/internal/wire"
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

// A packed journal that has been damaged gives an error or its true last step, and never another.
func FuzzPacked(f *testing.F) {
	for _, at := range []uint{0, 3, 12, 40, 90} {
		f.Add(at, []byte("\x00"))
	}
	run, last := Run{Dir: f.TempDir()}, Record{Seq: 77, Run: engine.Run{Frames: []engine.Frame{{Flow: "f"}}}}
	if err := errors.Join(run.append("entry", last), run.Pack(last)); err != nil {
		f.Fatal(err)
	}
	whole, _ := os.ReadFile(run.packed())
	f.Fuzz(func(t *testing.T, at uint, damage []byte) {
		data := bytes.Clone(whole)
		copy(data[at%uint(len(data)):], damage)
		if err := os.WriteFile(run.packed(), data, 0o600); err != nil {
			t.Fatal(err)
		}
		if record, err := run.Load(); err == nil && record.Seq != 77 || err != nil && bytes.Equal(data, whole) {
			t.Errorf("loaded step %d, %v", record.Seq, err)
		}
	})
}

// FuzzCache goes behind the checksum: whatever decodes can be stored again.
func FuzzCache(f *testing.F) {
	seed := cache{layout: cacheLayout, record: Record{Run: engine.Run{Frames: []engine.Frame{{Flow: "f", Vars: map[string]any{"a": []any{1, "b"}}}}}}}
	f.Add(wire.Encode(seed.code))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second cache
		if wire.Decode(data, first.code) && !wire.Decode(wire.Encode(first.code), second.code) {
			t.Errorf("%+v cannot be read back", first)
		}
	})
}
