package hosts

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
)

// lastRecord finds the last line that has a marker in the session's transcript,
// among its last mostBytes. No host promises the format of that file, so a caller
// acts only on what it finds, never on what is missing.
func lastRecord(payload object, marker string, mostBytes int64) object {
	path := payload.text("transcript_path")
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	tail := make([]byte, min(info.Size(), mostBytes))
	if _, err := file.ReadAt(tail, info.Size()-int64(len(tail))); err != nil && err != io.EOF {
		return nil
	}
	at := bytes.LastIndex(tail, []byte(marker))
	if at < 0 {
		return nil
	}
	line, _, _ := bytes.Cut(tail[bytes.LastIndexByte(tail[:at], '\n')+1:], []byte("\n"))
	var record object
	_ = json.Unmarshal(line, &record) // A line that is cut off says nothing.
	return record
}
