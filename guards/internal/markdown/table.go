package markdown

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/source"
)

// Table is a pipe table.
type Table struct {
	// Columns are the Keys of the header's cells.
	Columns []string
	Line    int
	Rows    []Row
}

// Row is one line of a table.
type Row struct {
	Line int
	// Cells have their padding.
	Cells []source.Span
	// Section is the nearest heading above.
	Section string
}

// Column is the index of the first column with one of the names, or -1.
func (t Table) Column(names ...string) int {
	return slices.IndexFunc(t.Columns, func(column string) bool { return slices.Contains(names, column) })
}

// Cell is the text in a column, or "" where the row has none.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return strings.ReplaceAll(r.Cells[column].Trim(space).Text, `\|`, "|")
}

// Tables lists the pipe tables. A row that has come loose from its table, as
// one appended after a blank line, still belongs to the table above it.
func Tables(lines []Line) []Table {
	var tables []Table
	section, inTable := "", false
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		switch {
		case !line.Prose() || !strings.Contains(line.Text, "|") || line.Kind == Heading && line.Text[0] != '|':
			inTable = false
			if line.Kind == Heading {
				section = line.Text
			}
		case i+1 < len(lines) && isDelimiterRow(lines[i+1]):
			table := Table{Line: line.Number}
			for _, cell := range cells(line.Span) {
				table.Columns = append(table.Columns, Key(cell.Text))
			}
			tables, inTable = append(tables, table), true
			i++
		case inTable || len(tables) > 0 && line.Text[0] == '|':
			table := &tables[len(tables)-1]
			table.Rows = append(table.Rows, Row{line.Number, cells(line.Span), section})
		}
	}
	return tables
}

func isDelimiterRow(line Line) bool {
	return line.Kind == Paragraph && strings.Contains(line.Text, "|") && strings.Contains(line.Text, "-") &&
		strings.Trim(line.Text, "|-:"+space) == ""
}

func cells(row source.Span) []source.Span {
	if row.Text[0] == '|' {
		row = row.From(1)
	}
	var found []source.Span
	start := 0
	for i := range len(row.Text) {
		if row.Text[i] == '|' && (i == 0 || row.Text[i-1] != '\\') {
			found, start = append(found, row.To(i).From(start)), i+1
		}
	}
	if start < len(row.Text) {
		found = append(found, row.From(start))
	}
	return found
}
