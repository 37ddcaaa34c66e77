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
	file, err := os.Open(payload.text("transcript_path"))
	if err != nil {
		return nil
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd) // What has no end reads as empty.
	tail := make([]byte, min(size, mostBytes))
	if _, err := file.ReadAt(tail, size-int64(len(tail))); err != nil {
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
