package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

func severity(d flow.Diagnostic) string {
	if d.Warning {
		return "warning"
	}
	return "error"
}

func (a *app) printDiagnostics(found []flow.Diagnostic) error {
	warnings := 0
	for _, d := range found {
		label, colour := "", red
		if d.Warning {
			warnings++
			label, colour = yellow("warning: "), yellow
		}
		fmt.Fprintf(a.stdout, "%s %s%s\n", bold(fmt.Sprintf("%s:", d.Pos)), label, text.Printable(d.Message))
		if line, before, marked := excerpt(d.Source, d.Col); strings.TrimSpace(line) != "" {
			number := strconv.Itoa(d.Line)
			fmt.Fprintf(a.stdout, "  %s %s\n", faint(number+" |"), line)
			fmt.Fprintf(a.stdout, "  %s %*s%s\n", faint(strings.Repeat(" ", len(number))+" |"), before, "", colour("^"+strings.Repeat("~", marked-1)))
		}
		if d.Hint != "" {
			fmt.Fprintln(a.stdout, "  hint: "+text.Printable(d.Hint))
		}
	}
	if len(found) > 0 {
		fmt.Fprintf(a.stdout, "\n%s, %s\n", text.Count(len(found)-warnings, "error"), text.Count(warnings, "warning"))
	} else if isTerminal(a.stderr) {
		fmt.Fprintln(a.stderr, "No problems found.")
	}
	return nil
}

// excerpt is the part of a line around a column, with the cells of a terminal
// that come before the word there and those that the word takes.
func excerpt(source string, col int) (line string, before, marked int) {
	const reach = 80
	runes := []rune(text.Printable(source))
	at := min(max(col-1, 0), len(runes))
	start, end := max(at-reach, 0), min(at+reach, len(runes))
	word := at
	for word < end && (unicode.IsLetter(runes[word]) || unicode.IsDigit(runes[word]) || runes[word] == '_') {
		word++
	}
	if at < end && runes[at] == '"' {
		word += slices.Index(runes[at+1:end], '"') + 2
	}
	head, tail := string(runes[start:at]), string(runes[at:end])
	if start > 0 {
		head = "…" + head
	}
	if end < len(runes) {
		tail += "…"
	}
	return strings.TrimRight(head+tail, " "), cells(head), max(cells(string(runes[at:word])), 1)
}

func cells(s string) (count int) {
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			count += 2
		case !unicode.In(r, unicode.Mn, unicode.Cf):
			count++
		}
	}
	return count
}

type diagnosticJSON struct {
	flow.Pos
	Severity string `json:"severity"`
	Message  string `json:"message"`
	Hint     string `json:"hint"`
	Source   string `json:"source"`
}

func (a *app) printDiagnosticsJSON(found []flow.Diagnostic) error {
	const sourceBytes = 1000
	list := make([]diagnosticJSON, len(found))
	for i, d := range found {
		list[i] = diagnosticJSON{Pos: d.Pos, Severity: severity(d), Message: d.Message, Hint: d.Hint, Source: text.Clip(d.Source, sourceBytes)}
	}
	return a.printJSON(list)
}

// printAnnotations writes GitHub Actions' workflow commands, which show each
// finding at its line in a pull request.
func (a *app) printAnnotations(found []flow.Diagnostic) error {
	for _, d := range found {
		message := d.Message
		if d.Hint != "" {
			message += "\nhint: " + d.Hint
		}
		a.annotate(severity(d), d.Pos, "flowgate", message)
	}
	return nil
}

func (a *app) annotate(severity string, at flow.Pos, title, message string) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	property := func(value string) string { return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data(value)) }
	fmt.Fprintf(a.stdout, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", severity, property(at.File), at.Line, at.Col, property(title), data(message))
}
