// Package behaviors reads and updates a test list: tables with a row for each
// behavior to be driven by a test.
package behaviors

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/dynamic"
)

const (
	states = "PENDING, RED, GREEN, DONE, BASELINE, BLOCKED or DROPPED"
	header = "| id | behavior | traces | kind | state | test |"
)

// List is the behaviors of a file.
type List struct {
	Exists bool       `expr:"exists" json:"exists"`
	Total  int        `expr:"total" json:"total"`
	Items  []Behavior `expr:"items" json:"items"`
	// Open are those that still need a cycle, and Current is the first of them.
	Open    []Behavior `expr:"open" json:"open"`
	Current Behavior   `expr:"current" json:"current"`
	Counts  Counts     `expr:"counts" json:"counts"`
	// Unplaced are the edge cases that have yet to become rows.
	Unplaced []markdown.Entry `expr:"unplaced" json:"unplaced"`
	Complete bool             `expr:"complete" json:"complete"`
	Problems []string         `expr:"problems" json:"problems"`

	file source.File
}

// Counts are the numbers of behaviors in each state.
type Counts struct {
	Pending  int `expr:"PENDING" json:"PENDING"`
	Red      int `expr:"RED" json:"RED"`
	Green    int `expr:"GREEN" json:"GREEN"`
	Done     int `expr:"DONE" json:"DONE"`
	Baseline int `expr:"BASELINE" json:"BASELINE"`
	Blocked  int `expr:"BLOCKED" json:"BLOCKED"`
	Dropped  int `expr:"DROPPED" json:"DROPPED"`
}

// of gives the counter of a state, or nil for a word that is none.
func (c *Counts) of(state string) *int {
	return map[string]*int{
		"PENDING": &c.Pending, "RED": &c.Red, "GREEN": &c.Green, "DONE": &c.Done,
		"BASELINE": &c.Baseline, "BLOCKED": &c.Blocked, "DROPPED": &c.Dropped,
	}[state]
}

// Behavior is one row.
type Behavior struct {
	ID     string   `expr:"id" json:"id"`
	Text   string   `expr:"text" json:"text"`
	Traces []string `expr:"traces" json:"traces"`
	Kind   string   `expr:"kind" json:"kind"`
	State  string   `expr:"state" json:"state"`
	// Reason is what follows the state in its cell.
	Reason string `expr:"reason" json:"reason"`
	// Test is "TestFile::TestName".
	Test     string `expr:"test" json:"test"`
	TestFile string `expr:"test_file" json:"test_file"`
	TestName string `expr:"test_name" json:"test_name"`
	// Outer is set for an acceptance behavior, whose id begins with A.
	Outer   bool   `expr:"outer" json:"outer"`
	Section string `expr:"section" json:"section"`
	Line    int    `expr:"line" json:"line"`

	row     markdown.Row
	columns columns
}

type columns struct{ id, text, traces, kind, state, test, count int }

// Read finds the behaviors of a file.
func Read(file source.File, exists bool) List {
	l := List{
		Exists: exists, Items: []Behavior{}, Open: []Behavior{}, Current: Behavior{Traces: []string{}},
		Problems: []string{}, file: file,
	}
	lines := markdown.Scan(file.Text)
	seen := map[string]int{}
	for _, table := range markdown.Tables(lines) {
		at := columns{
			id: table.Column("id"), text: table.Column("behavior", "behaviour"), traces: table.Column("traces"),
			kind: table.Column("kind"), state: table.Column("state"), test: table.Column("test"), count: len(table.Columns),
		}
		switch {
		case at.id >= 0 && at.state >= 0:
			for _, row := range table.Rows {
				l.add(readRow(row, at), seen)
			}
		case at.text >= 0 && (at.id >= 0 || at.state >= 0):
			file.Complain(&l.Problems, table.Line, "expected the columns %s", header)
		}
	}
	if exists && len(l.Items)+len(l.Problems) == 0 {
		file.Complain(&l.Problems, 0, "no behaviors; expected rows below a header %s and its |---| line", header)
	}
	unplaced, _ := markdown.Under(lines, "invariants and edge cases still to place")
	l.Unplaced = slices.DeleteFunc(markdown.Entries(unplaced), func(e markdown.Entry) bool { return markdown.SaysNone(e.Text) })
	if len(l.Open) > 0 {
		l.Current = l.Open[0]
	}
	l.Total = len(l.Items)
	l.Complete = l.Total > 0 && len(l.Open)+len(l.Unplaced)+len(l.Problems) == 0
	return l
}

func (l *List) add(b Behavior, seen map[string]int) {
	if b.ID+b.Text+b.State == "" {
		return
	}
	counter := l.Counts.of(b.State)
	switch {
	case len(b.row.Cells) > b.columns.count:
		l.file.Complain(&l.Problems, b.Line, `%d cells for %d columns; write a | inside a cell as \|`, len(b.row.Cells), b.columns.count)
	case b.ID == "":
		l.file.Complain(&l.Problems, b.Line, "expected an id such as A1 or U1")
	case seen[b.ID] > 0:
		l.file.Complain(&l.Problems, b.Line, "%s is also on line %d; give each behavior its own id", b.ID, seen[b.ID])
	case counter == nil:
		l.file.Complain(&l.Problems, b.Line, "the state of %s is %s; expected %s", b.ID, dynamic.Brief(b.row.Cell(b.columns.state)), states)
	}
	if counter != nil {
		*counter++
	}
	seen[b.ID] = b.Line
	l.Items = append(l.Items, b)
	if b.State != "DONE" && b.State != "BASELINE" && b.State != "DROPPED" {
		l.Open = append(l.Open, b)
	}
}

func readRow(row markdown.Row, at columns) Behavior {
	const decoration = "*`~[] "
	state := source.Span{Text: row.Cell(at.state)}
	word := markdown.Word(state)
	b := Behavior{
		ID:   strings.ToUpper(strings.Trim(row.Cell(at.id), decoration)),
		Text: row.Cell(at.text), Kind: strings.ToLower(strings.Trim(row.Cell(at.kind), decoration)),
		State: strings.ToUpper(word.Text), Reason: strings.Trim(state.From(word.End()).Text, decoration+"_:()—–-"),
		Traces: []string{}, Section: row.Section, Line: row.Line, row: row, columns: at,
	}
	b.Outer = strings.HasPrefix(b.ID, "A")
	for trace := range strings.SplitSeq(row.Cell(at.traces), ",") {
		if !markdown.SaysNone(trace) {
			b.Traces = append(b.Traces, strings.Trim(trace, decoration))
		}
	}
	if cell := row.Cell(at.test); !markdown.SaysNone(cell) {
		b.Test = append(markdown.CodeSpans(cell), cell)[0]
		b.TestFile, b.TestName, _ = strings.Cut(b.Test, "::")
	}
	return b
}
