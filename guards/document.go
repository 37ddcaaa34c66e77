package guards

import (
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/data"
	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

type document struct {
	Exists   bool     `expr:"exists" json:"exists"`
	Text     string   `expr:"text" json:"text"`
	Lines    int      `expr:"lines" json:"lines"`
	Headings []string `expr:"headings" json:"headings"`
	// Sections has each section's text under its heading, both as written and
	// in lower case.
	Sections    map[string]string `expr:"sections" json:"sections"`
	Frontmatter map[string]any    `expr:"frontmatter" json:"frontmatter"`
}

func readDoc(scope flow.Scope, path string) (document, error) {
	file, found, err := readMarkdown(scope, path)
	if err != nil {
		return document{}, err
	}
	lines := markdown.Scan(file.Text)
	doc := document{Exists: found, Text: file.Text, Lines: len(lines), Headings: []string{}, Sections: map[string]string{}}
	bodies := map[string][]string{}
	for _, section := range markdown.Sections(lines) {
		key := markdown.Key(section.Heading.Text)
		doc.Headings = append(doc.Headings, section.Heading.Text)
		bodies[key] = append(bodies[key], markdown.Written(file.Text, section.Body))
	}
	for key, parts := range bodies {
		doc.Sections[key] = strings.Trim(strings.Join(parts, "\n\n"), "\n")
	}
	for _, heading := range doc.Headings {
		doc.Sections[heading] = doc.Sections[markdown.Key(heading)]
	}
	// Frontmatter that is not quite YAML is common, and must not cost the text.
	doc.Frontmatter, err = data.Fields(source.File{Path: path, Text: markdown.Frontmatter(file.Text, lines)})
	if err != nil {
		doc.Frontmatter = map[string]any{}
		scope.Note(err.Error())
	}
	return doc, nil
}

func readData(scope flow.Scope, path string) (any, error) {
	file, _, err := read(scope, path)
	if err != nil {
		return nil, err
	}
	return data.Read(file)
}

// parses lets a flow go on without a file that data() would fail on.
func parses(scope flow.Scope, path string) (bool, error) {
	_, err := readData(scope, path)
	return err == nil, nil
}
