package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/internal/release"
)

// hookRecord is one line of the file that FLOWGATE_DEBUG names.
type hookRecord struct {
	Time    time.Time       `json:"time"`
	Version string          `json:"version"`
	Args    []string        `json:"args"`
	Payload json.RawMessage `json:"payload"`
	// Event is null for a payload that raises none.
	Event  *engine.Event `json:"event"`
	Reply  string        `json:"reply"`
	Error  string        `json:"error,omitempty"`
	Millis float64       `json:"ms"`
}

// appendTo never fails the hook, and writes once so that overlapping hooks
// keep their lines whole.
func (r hookRecord) appendTo(path string, failure error) {
	r.Version, r.Millis = release.Program(), float64(time.Since(r.Time).Microseconds())/1000
	if failure != nil {
		r.Error = failure.Error()
	}
	if !json.Valid(r.Payload) {
		r.Payload, _ = json.Marshal(string(r.Payload))
	}
	line, _ := json.Marshal(r) // An event from a hook holds only text.
	// Payloads hold prompts and file contents.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err == nil {
		_, err = file.Write(append(line, '\n'))
		file.Close()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "flowgate: FLOWGATE_DEBUG:", err)
	}
}
