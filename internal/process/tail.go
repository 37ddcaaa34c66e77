package process

import (
	"regexp"
	"strings"
	"sync"

	"github.com/flowgate/flowgate/internal/text"
)

// A tail goes into an agent's context, so it is short.
const (
	tailLines     = 30
	tailLineBytes = 300
	tailBytes     = 2000
	tailWindow    = 32 << 10
)

// Tail is a writer that keeps only the end of what it is given.
type Tail struct{ kept []byte }

func (t *Tail) Write(data []byte) (int, error) {
	t.kept = append(t.kept, data...)
	if len(t.kept) > 2*tailWindow {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-tailWindow:]...)
	}
	return len(data), nil
}

// String gives the last lines that are not blank, as plain text.
func (t *Tail) String() string {
	var lines []string
	for line := range strings.Lines(text.Decode(t.kept)) {
		if line = Plain(line); line != "" {
			lines = append(lines, text.Clip(line, tailLineBytes))
		}
	}
	first, size := len(lines), 0
	for first > 0 && len(lines)-first < tailLines && size+len(lines[first-1]) < tailBytes {
		first--
		size += len(lines[first]) + 1
	}
	return strings.Join(lines[first:], "\n")
}

var terminalEscape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[ -/]*[0-~])`)
})

// Plain gives one line of output as a terminal would leave it: without colour,
// control characters, or the text that a progress bar overwrote.
func Plain(line string) string {
	if strings.Contains(line, "\x1b") {
		line = terminalEscape().ReplaceAllString(line, "")
	}
	line = strings.TrimRight(line, " \t\r\n")
	line = line[strings.LastIndexByte(line, '\r')+1:]
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' || r == 0x7f {
			return -1
		}
		return r
	}, line)
}
