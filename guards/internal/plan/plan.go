// Package plan reads the plan of a phase: its tasks, markers and risk gates.
package plan

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// Plan is what a plan says.
type Plan struct {
	Exists bool   `expr:"exists" json:"exists"`
	Tasks  []Task `expr:"tasks" json:"tasks"`
	// Verify is the VERIFY marker above the first task, or "".
	Verify string           `expr:"verify" json:"verify"`
	Asks   []markdown.Entry `expr:"asks" json:"asks"`
	Gates  []Gate           `expr:"gates" json:"gates"`
	// GatesDeclared is set when the plan lists its gates, if only as none.
	GatesDeclared bool     `expr:"gates_declared" json:"gates_declared"`
	Complexity    string   `expr:"complexity" json:"complexity"`
	Files         []string `expr:"files" json:"files"`
	Proof         string   `expr:"proof" json:"proof"`
	Problems      []string `expr:"problems" json:"problems"`

	file     source.File
	bugWords []string
}

// Read reads a plan.
func Read(file source.File, exists bool, bugWords []string) Plan {
	lines := markdown.Scan(file.Text)
	p := Plan{
		Exists: exists, Tasks: []Task{}, Gates: []Gate{}, Files: []string{}, Problems: []string{},
		Asks: markdown.Markers(lines, "ASK"), file: file, bugWords: bugWords,
	}
	p.readTasks(lines)
	above := lines
	if len(p.Tasks) > 0 {
		above = lines[:p.Tasks[0].Line-1]
	} else if exists {
		file.Complain(&p.Problems, 0, `no tasks; expected sections such as "### Task 1: Title" below "## Tasks"`)
	}
	p.Verify = p.verifyMarker(above)
	p.readGates(lines)
	complexity, _ := markdown.Under(above, "complexity")
	stated := append(markdown.FieldValues(above, "complexity"), markdown.Written(file.Text, complexity))[0]
	p.Complexity = strings.ToLower(markdown.Word(source.Span{Text: stated}).Text)
	files, _ := markdown.Under(above, "files")
	for _, entry := range markdown.Entries(files) {
		p.Files = append(p.Files, paths(entry.Text)...)
	}
	proof, _ := markdown.Under(lines, "proof")
	p.Proof = markdown.Written(file.Text, proof)
	return p
}

func (p *Plan) verifyMarker(lines []markdown.Line) string {
	strategy := ""
	for _, marker := range markdown.Markers(lines, "VERIFY") {
		value := strings.ToLower(marker.Text)
		if !slices.Contains([]string{"test", "eval", "spec-check", "none"}, value) {
			p.file.Complain(&p.Problems, marker.Line, "VERIFY is %s; expected test, eval, spec-check or none", dynamic.Brief(marker.Text))
		} else if strategy == "" {
			strategy = value
		}
	}
	return strategy
}

// paths reads a list of paths or globs: split at commas outside braces, each
// bare or in backticks, and perhaps with a remark after it.
func paths(value string) []string {
	var found []string
	depth, start, inCode := 0, 0, false
	for i, c := range value + "," {
		switch {
		case c == '`':
			inCode = !inCode
		case inCode && i < len(value):
		case c == '{' || c == '(':
			depth++
		case c == '}' || c == ')':
			depth--
		case (c == ',' || c == ';') && depth <= 0 || i == len(value):
			found, start = append(found, pathsOfPart(strings.TrimSpace(value[start:i]))...), i+1
		}
	}
	return found
}

func pathsOfPart(part string) []string {
	for _, remark := range [...]string{" (", " — ", " – ", " - ", " #"} {
		if before, _, found := strings.Cut(part, remark); found && strings.Count(before, "`")%2 == 0 {
			part = before
		}
	}
	if spans := markdown.CodeSpans(part); len(spans) > 0 {
		return slices.DeleteFunc(spans, markdown.SaysNone)
	}
	if markdown.SaysNone(part) {
		return nil
	}
	return []string{strings.ReplaceAll(strings.Trim(part, `"'`), `\*`, "*")}
}
