package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

// Entries is Steps for a reader of many journals. Of each record it decodes only
// the receipt's notes, and those only where there are any.
func (r Run) Entries(visit func(entry []byte, notes []string)) error {
	file, err := r.openJournal()
	if err != nil {
		return err
	}
	defer file.Close()
	reader := bufio.NewReader(file)
	var previous []byte
	for {
		line, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if bytes.HasPrefix(line, []byte(recordPrefix)) && bytes.HasSuffix(bytes.TrimSpace(line), []byte("}")) {
			var record struct {
				Run struct{ Receipt struct{ Notes []string } }
			}
			if !bytes.Contains(line, []byte(`"notes":[`)) || json.Unmarshal(line, &record) == nil {
				visit(previous, record.Run.Receipt.Notes)
			}
		}
		previous = line
	}
}

// Waited holds how long a hook has waited for the suite on behalf of the session's next command.
func (s Store) Waited(session string) Memo { return s.memo("waited", session) }
