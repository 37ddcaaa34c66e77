package guards

import (
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/internal/text"
)

// noteList notes a heading with a line for each of the first few entries, so
// that a refusal stays short however long the list is. No entry, no note.
func noteList[T any](scope flow.Scope, heading string, entries []T, line func(T) string) {
	const mostLines, mostBytes = 15, 200
	if len(entries) == 0 {
		return
	}
	lines := []string{heading}
	for _, entry := range entries[:min(len(entries), mostLines)] {
		lines = append(lines, "  "+text.Line(line(entry), mostBytes))
	}
	if len(entries) > mostLines {
		lines = append(lines, fmt.Sprintf("  and %d more", len(entries)-mostLines))
	}
	scope.Note(strings.Join(lines, "\n"))
}

func asIs(line string) string { return line }

func at(path string, line int, what string) string { return fmt.Sprintf("%s:%d: %s", path, line, what) }

func noteEntries(scope flow.Scope, heading, path string, entries []markdown.Entry) {
	noteList(scope, heading, entries, func(entry markdown.Entry) string { return at(path, entry.Line, entry.Text) })
}

func noteProblems(scope flow.Scope, problems []string) {
	noteList(scope, "not understood:", problems, asIs)
}

func openOf(open, total int, noun string) string {
	return fmt.Sprintf("%d of %s open:", open, text.Count(total, noun))
}
