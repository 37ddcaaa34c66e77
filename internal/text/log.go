package text

import "strings"

// WithLog puts the end of a log, indented, below a one-line summary.
func WithLog(summary, log string) string {
	const mostLines, mostLineBytes, mostBytes = 30, 300, 2500
	log = strings.Trim(strings.TrimRight(log, " \t\r\n"), "\r\n")
	if log == "" {
		return summary
	}
	lines := strings.Split(log, "\n")
	first, size := len(lines), 0
	for first > 0 && len(lines)-first < mostLines && size < mostBytes {
		first--
		lines[first] = Clip(strings.TrimRight(lines[first], "\r"), mostLineBytes)
		size += len(lines[first])
	}
	return summary + "\n" + Indent(strings.Join(lines[first:], "\n"), "  ")
}
