package ledger

import (
	"bytes"
	"os"
	"slices"
	"testing"
)

// threeEdits is a record of calls that ran from 100 to 110, 200 to 210 and 300 to 310.
func threeEdits(t *testing.T) (Ledger, []byte) {
	t.Helper()
	record := Ledger(t.TempDir())
	entries := []Entry{{Mark: "start", Time: 50}}
	for i, name := range []string{"a", "b", "c"} {
		from := int64(i+1) * 100
		entries = append(entries, Entry{Call: &Call{Checkout: ".", From: from, To: from + 10, Edits: []Edit{{Path: name, After: "new"}}}})
	}
	if err := record.Add(entries...); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(record.log())
	if err != nil {
		t.Fatal(err)
	}
	return record, data
}

func periodOf(t *testing.T, record Ledger, data []byte) Period {
	t.Helper()
	if err := os.WriteFile(record.log(), data, 0o644); err != nil {
		t.Fatal(err)
	}
	return Since(record.Entries("."), "start", ".")
}

func TestATornLineCostsOnlyItsOwnTime(t *testing.T) {
	record, whole := threeEdits(t)
	if period := periodOf(t, record, whole); len(period.Calls) != 3 || period.CallAt(205) != nil {
		t.Fatalf("the whole record has the calls %v", period.Calls)
	}
	lines := bytes.Split(whole, []byte(linePrefix))
	for length := range len(lines[3]) {
		torn := slices.Clone(lines)
		torn[3] = torn[3][:length]
		period := periodOf(t, record, bytes.Join(torn, []byte(linePrefix)))
		if !period.Names("a") || period.Names("b") || !period.Names("c") {
			t.Errorf("cut at %d, the record names the wrong files", length)
		}
		if period.CallAt(205) == nil || period.CallAt(60) != nil || period.CallAt(400) != nil {
			t.Errorf("cut at %d, the stand-in has the wrong time", length)
		}
	}
}

func TestARecordThatLostItsBeginningAnswersForAllBefore(t *testing.T) {
	record := Ledger(t.TempDir())
	if Since(record.Entries("."), "start", ".").CallAt(205) == nil {
		t.Error("with no record, a change is no one's")
	}
	if err := record.Add(Entry{Call: &Call{Checkout: ".", From: 300, To: 310}}); err != nil {
		t.Fatal(err)
	}
	if period := Since(record.Entries("."), "start", "."); period.CallAt(205) == nil || period.CallAt(400) != nil {
		t.Error("the stand-in has the wrong time")
	}
}

// Whatever overwrites a part of the record, each edit is still named or covered by its time.
func FuzzDamageHidesNoCall(f *testing.F) {
	for _, at := range []uint{0, 2, 10, 40, 70, 100, 150} {
		f.Add(at, []byte("A"))
		f.Add(at, make([]byte, 60))
		f.Add(at, []byte(linePrefix))
	}
	f.Fuzz(func(t *testing.T, at uint, damage []byte) {
		record, data := threeEdits(t)
		copy(data[at%uint(len(data)):], damage)
		period := periodOf(t, record, data)
		for i, name := range []string{"a", "b", "c"} {
			if !period.Names(name) && period.CallAt(int64(i+1)*100+5) == nil {
				t.Errorf("the edit of %s left no trace", name)
			}
		}
	})
}
