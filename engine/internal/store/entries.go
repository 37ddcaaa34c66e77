package store

import (
	"bytes"
	"encoding/json"
)

// Entries is Steps for a reader of many journals. Of each record it decodes only
// the receipt's notes, and those only where there are any.
func (r Run) Entries(visit func(entry []byte, notes []string)) error {
	return r.linePairs(func(entry, line []byte) error {
		var record struct {
			Run struct{ Receipt struct{ Notes []string } }
		}
		isWhole := bytes.HasSuffix(bytes.TrimSpace(line), []byte("}"))
		if isWhole && (!bytes.Contains(line, []byte(`"notes":[`)) || json.Unmarshal(line, &record) == nil) {
			visit(entry, record.Run.Receipt.Notes)
		}
		return nil
	})
}

// Waited holds how long a hook has waited for the suite on behalf of the session's next command.
func (s Store) Waited(session string) Memo { return s.memo("waited", session) }
