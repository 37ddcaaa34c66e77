package checklist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

// Tasks is a checklist whose items are numbered as an outline, as in the tasks.md of OpenSpec and Kiro.
type Tasks struct {
	Items []Task `expr:"items" json:"items"`
	// Open are those that were asked for and are not done.
	Open []Task `expr:"open" json:"open"`
	// Unknown are the numbers that were asked for and fit no task.
	Unknown []string `expr:"unknown" json:"unknown"`
	// Terms is what the list promises. Ticking a box or adding a line takes none of them away.
	Terms []string `expr:"terms" json:"terms"`
}

// Task is one box of an outline.
type Task struct {
	// Name is the text, with a count after it if an earlier task has the same.
	Name     string `expr:"name" json:"name"`
	ID       string `expr:"id" json:"id"`
	Line     int    `expr:"line" json:"line"`
	Done     bool   `expr:"done" json:"done"`
	Optional bool   `expr:"optional" json:"optional"`
	// Group is set on a task whose work lies in sub-tasks that are not optional.
	Group bool `expr:"group" json:"group"`
	// Quoted is what stands between backticks in the text.
	Quoted []string `expr:"quoted" json:"quoted"`
}

// ReadTasks reads an outline. The numbers ask for some tasks and their sub-tasks; none asks for all.
func ReadTasks(file source.File, numbers []string) Tasks {
	lines := markdown.Scan(file.Text)
	boxes := items(file.Path, lines)
	list := Tasks{Items: []Task{}, Open: []Task{}, Unknown: []string{}, Terms: []string{}}
	groups := groupLines(boxes, lines)
	seen := map[string]int{}
	for i, box := range boxes {
		task := Task{
			Name: box.Text, ID: box.ID, Line: box.Line, Done: box.Done, Optional: box.box.Starred,
			Group: groups[box.Line], Quoted: append([]string{}, markdown.CodeSpans(box.Text)...),
		}
		if seen[box.Text]++; seen[box.Text] > 1 {
			task.Name = fmt.Sprintf("%s (%d)", box.Text, seen[box.Text])
		}
		end := len(lines)
		if i+1 < len(boxes) {
			end = max(boxes[i+1].Line-1, box.Line) // A table's row may have several.
		}
		list.Items = append(list.Items, task)
		list.Terms = append(list.Terms, task.terms(lines[box.Line:end])...)
		if !task.Done && task.askedFor(numbers) {
			list.Open = append(list.Open, task)
		}
	}
	for _, number := range numbers {
		if !slices.ContainsFunc(list.Items, func(task Task) bool { return task.under(number) }) {
			list.Unknown = append(list.Unknown, number)
		}
	}
	return list
}

// groupLines finds the boxes that head others. Kiro writes sub-tasks with and
// without indentation, so a number counts as well as a place.
func groupLines(boxes []Item, lines []markdown.Line) map[int]bool {
	groups := map[int]bool{}
	var above []Item
	for _, box := range boxes {
		for len(above) > 0 {
			head := above[len(above)-1]
			numbered := head.ID != "" && strings.HasPrefix(box.ID, head.ID+".")
			if numbered || lines[box.Line-1].Depth > lines[head.Line-1].Depth {
				groups[head.Line] = groups[head.Line] || !box.box.Starred
				break
			}
			above = above[:len(above)-1]
		}
		above = append(above, box)
	}
	return groups
}

// terms are the task itself and the details that are indented below it.
func (t Task) terms(below []markdown.Line) []string {
	terms := []string{t.Name}
	if t.Optional {
		terms[0] += " (optional)"
	}
	label := t.ID
	if label == "" {
		label = t.Name
	}
	for i, line := range below {
		_, isBullet := line.Bullet()
		switch {
		case line.Kind == markdown.Heading:
			return terms
		case line.Kind == markdown.Paragraph && line.Depth > 0 && (isBullet || !line.Continues):
			terms = append(terms, label+": "+markdown.Unwrap(line.Text, below[i+1:]))
		}
	}
	return terms
}

// askedFor leaves out an optional task unless its own number is given.
func (t Task) askedFor(numbers []string) bool {
	if t.Optional {
		return slices.Contains(numbers, t.ID)
	}
	return len(numbers) == 0 || slices.ContainsFunc(numbers, t.under)
}

func (t Task) under(number string) bool {
	return strings.HasPrefix(t.ID+".", number+".")
}
