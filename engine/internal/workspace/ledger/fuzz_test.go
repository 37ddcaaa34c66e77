package ledger

import (
	"bytes"
	"testing"

	"github.com/flowgate/flowgate/engine/internal/wire"
)

// FuzzEntry goes behind the checksum: whatever decodes can be judged, and reads back the same.
func FuzzEntry(f *testing.F) {
	call := Call{Checkout: ".", From: 1, To: 2, Edits: []Edit{{Path: "a", After: "new"}}}
	for _, entry := range []Entry{{Mark: "start", Time: 50}, {Call: &call}} {
		f.Add(wire.Encode(entry.code))
	}
	f.Add(wire.Encode((&underWay{call}).code))
	f.Fuzz(func(t *testing.T, data []byte) {
		wire.Decode(data, new(underWay).code)
		var entry Entry
		if !wire.Decode(data, entry.code) {
			return
		}
		Since([]Entry{{Mark: "start"}, entry}, "start", ".").CallAt(1)
		line := appendLine(nil, entry)
		if again, whole := readLine(line[len(linePrefix):]); !whole || !bytes.Equal(appendLine(nil, again), line) {
			t.Errorf("%+v was read back as %+v", entry, again)
		}
	})
}
