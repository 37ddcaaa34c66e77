// Package checklist reads and ticks Markdown task lists.
package checklist

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

// List is the items of one file or several.
type List struct {
	Exists   bool   `expr:"exists" json:"exists"`
	Total    int    `expr:"total" json:"total"`
	Done     int    `expr:"done" json:"done"`
	Items    []Item `expr:"items" json:"items"`
	Open     []Item `expr:"open" json:"open"`
	Optional []Item `expr:"optional" json:"optional"`
	Complete bool   `expr:"complete" json:"complete"`
}

// Item is one box with its text.
type Item struct {
	Text string `expr:"text" json:"text"`
	File string `expr:"file" json:"file"`
	Line int    `expr:"line" json:"line"`
	Done bool   `expr:"done" json:"done"`
	// ID is a first word such as T004 or 1.2.
	ID string `expr:"id" json:"id"`
	// Tags are the bracketed words, such as U1 for "[U1]".
	Tags    []string `expr:"tags" json:"tags"`
	Section string   `expr:"section" json:"section"`

	box markdown.Box
}

// Read adds up the files. Exists says that none is missing.
func Read(files []source.File, exists bool) List {
	list := List{Exists: exists, Items: []Item{}, Open: []Item{}, Optional: []Item{}}
	for _, file := range files {
		for _, item := range items(file.Path, markdown.Scan(file.Text)) {
			switch {
			case item.Done:
				list.Items = append(list.Items, item)
			case item.box.Starred:
				list.Optional = append(list.Optional, item)
			default:
				list.Items, list.Open = append(list.Items, item), append(list.Open, item)
			}
		}
	}
	list.Total, list.Done = len(list.Items), len(list.Items)-len(list.Open)
	list.Complete = exists && list.Total > 0 && len(list.Open) == 0
	return list
}

// unreadable is the text of the open item that stands for a line which may hide one.
const unreadable = "(this line is in another encoding than the file; save the whole file as UTF-8)"

func items(path string, lines []markdown.Line) []Item {
	var found []Item
	section := ""
	for i, line := range lines {
		if line.InOtherEncoding() {
			found = append(found, Item{Text: unreadable, File: path, Line: line.Number, Tags: []string{}, Section: section})
			continue
		}
		boxes := line.LooseBoxes()
		if box, ok := line.Box(); ok {
			boxes = append(boxes, box)
		}
		for _, box := range boxes {
			text := box.Label.Text
			if line.Kind == markdown.Paragraph && box.Label.End() >= line.End() {
				text = markdown.Unwrap(text, lines[i+1:])
			}
			found = append(found, Item{
				Text: text, File: path, Line: line.Number, Done: box.Done,
				ID: markdown.ID(text), Tags: tags(text), Section: section, box: box,
			})
		}
		if line.Kind == markdown.Heading {
			section = line.Text
		}
	}
	if !slices.ContainsFunc(found, func(item Item) bool { return !item.box.IsCheckMark() }) {
		return nil
	}
	return found
}

func tags(text string) []string {
	found := []string{}
	for {
		before, after, closed := strings.Cut(text, "]")
		if !closed {
			return found
		}
		text = after
		open := strings.LastIndexByte(before, '[')
		indexes := open > 0 && isWordByte(before[open-1])
		if open < 0 || indexes || strings.HasPrefix(after, "(") {
			continue
		}
		for tag := range strings.SplitSeq(before[open+1:], ",") {
			if tag = strings.TrimSpace(tag); tag != "" && !strings.Contains(tag, " ") {
				found = append(found, tag)
			}
		}
	}
}

func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '/'
}
