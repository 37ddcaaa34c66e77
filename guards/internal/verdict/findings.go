package verdict

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// Finding is one remark of a review.
type Finding struct {
	// Severity is blocker, major, minor, nit, or "" for a plain note.
	Severity string `expr:"severity" json:"severity"`
	Text     string `expr:"text" json:"text"`
}

// cutSeverity reads the first word of a text as one of our four severities.
func cutSeverity(text string) (severity, rest string) {
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	text = strings.TrimLeftFunc(text, notLetter)
	end := strings.IndexFunc(text+" ", notLetter)
	switch strings.ToLower(text[:end]) {
	case "blocker", "blocking", "critical", "high":
		severity = "blocker"
	case "major":
		severity = "major"
	case "minor", "med", "medium":
		severity = "minor"
	case "nit", "low", "info", "note", "suggestion":
		severity = "nit"
	}
	return severity, text[end:]
}

func (r record) readFinding(item any) {
	if fields := fold(item); len(fields) > 0 {
		if len(fields["severity"]) == 0 && r.readGroups(fields) {
			return
		}
		text := fields.text("file", "location", "problem", "text", "finding", "message", "description", "fix")
		if text == "" {
			text = dynamic.Text(item)
		}
		r.addGraded(fields.text("severity"), text)
		return
	}
	text := dynamic.Text(item)
	if text == "" {
		return
	}
	severity, rest := cutSeverity(text)
	// "High memory use" and "high-level" begin a sentence; "high: ..." is a grade.
	graded := strings.IndexAny(strings.TrimLeft(rest, " "), "—–:])*|(") == 0 || strings.HasPrefix(rest, " -")
	switch {
	case severity != "" && graded:
		text = strings.TrimLeft(rest, " —–:])*|-")
	case !strings.HasSuffix(strings.ToLower(text[:len(text)-len(rest)]), severity):
		severity = ""
	}
	r.add(Finding{cmp.Or(severity, laterSeverity(text)), text})
}

// laterSeverity finds a grave severity that is a part of its own further on,
// as in "a.go:3 — blocker — loses data" or "Severity: major".
func laterSeverity(text string) (severity string) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("—–:|[]()", r) }) {
		switch markdown.Key(part) {
		case "blocker":
			return "blocker"
		case "major":
			severity = "major"
		}
	}
	return severity
}

// readGroups reads findings that are listed under their severities.
func (r record) readGroups(fields entries) bool {
	keys := slices.Sorted(maps.Keys(fields))
	for _, key := range keys {
		if severity, _ := cutSeverity(strings.TrimSuffix(key, "s")); severity == "" {
			return false
		}
	}
	for _, key := range keys {
		for _, item := range fields[key] {
			for _, text := range dynamic.Texts(item) {
				if text != "" && text != "0" {
					r.addGraded(strings.TrimSuffix(key, "s"), text)
				}
			}
		}
	}
	return true
}

// addGraded adds a finding whose severity has a field of its own. One that
// cannot be understood may be grave, and so is no pass.
func (r record) addGraded(grade, text string) {
	severity, _ := cutSeverity(grade)
	if severity == "" {
		r.atBest(Partial, "severity %s is not blocker, major, minor or nit: %s", dynamic.Brief(grade), text)
	}
	r.add(Finding{severity, text})
}

func (r record) add(finding Finding) {
	r.verdict.Findings = append(r.verdict.Findings, finding)
	switch finding.Severity {
	case "blocker":
		r.atBest(Fail, "blocker: %s", finding.Text)
	case "major":
		r.atBest(Partial, "major: %s", finding.Text)
	}
}

func (r record) readFindingTables(lines []markdown.Line) {
	for _, table := range markdown.Tables(lines) {
		severity := table.Column("severity")
		if severity < 0 {
			continue
		}
		for _, row := range table.Rows {
			if grade := markdown.Key(row.Cell(severity)); grade == "" || grade == "none" || grade == "n/a" {
				continue
			}
			var parts []string
			for column := range row.Cells {
				if cell := row.Cell(column); cell != "" && column != severity && column != table.Column("#") {
					parts = append(parts, cell)
				}
			}
			r.addGraded(row.Cell(severity), strings.Join(parts, " — "))
		}
	}
}
