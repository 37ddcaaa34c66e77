package eval

import (
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/placeholder"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// Render fills in the placeholders of flow data. A string that is a single
// placeholder takes the type of its value. What a placeholder gives is never
// looked at again, so text from events and files stays text.
func (e *Env) Render(data any) (any, error) {
	var err error
	switch data := data.(type) {
	case string:
		return e.renderString(data)
	case []any:
		items := make([]any, len(data))
		for i, item := range data {
			if items[i], err = e.Render(item); err != nil {
				return nil, err
			}
		}
		return items, nil
	case map[string]any:
		fields := make(map[string]any, len(data))
		for key, field := range data {
			if fields[key], err = e.Render(field); err != nil {
				return nil, err
			}
		}
		return fields, nil
	}
	return data, nil
}

func (e *Env) renderString(template string) (any, error) {
	parts, err := placeholder.Split(template)
	if err != nil {
		return nil, err
	}
	var out strings.Builder
	for _, part := range parts {
		if !part.IsExpr {
			out.WriteString(part.Text)
			continue
		}
		value, err := e.placeholder(part.Text)
		if err != nil || len(parts) == 1 {
			return value, err
		}
		// Texts that name one another could double at each step.
		if out.WriteString(dynamic.Text(value)); roomAfter(out.String(), maxBuilt) < 0 {
			return nil, tooLarge()
		}
	}
	return out.String(), nil
}

func (e *Env) placeholder(source string) (any, error) {
	const mostBytes = 50
	value, err := e.Value(source)
	if err != nil && names.IsUnnamed(source) {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("{{ %s }}: %w", text.Line(source, mostBytes), err)
	}
	return dynamic.Plain(value), nil
}

// Text renders a template as text.
func (e *Env) Text(template string) (string, error) {
	value, err := e.renderString(template)
	return dynamic.Text(value), err
}

// List renders the entries of a list, where one placeholder may give several.
// Empty entries are dropped.
func (e *Env) List(entries []flow.Text) ([]string, error) {
	list := make([]string, 0, len(entries))
	for _, entry := range entries {
		value, err := e.renderString(entry.Text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Pos, err)
		}
		for _, item := range dynamic.Texts(value) {
			if item != "" {
				list = append(list, item)
			}
		}
	}
	return list, nil
}

// ShellLine renders a shell line, each value as one quoted word.
func (e *Env) ShellLine(template string) (string, error) {
	// A line that is written by case, or in a module, is a line and not one word.
	if parts, _ := placeholder.Split(template); len(parts) == 1 && parts[0].IsExpr && names.IsUnnamed(parts[0].Text) {
		_, line, _ := e.find(parts[0].Text)
		defer e.enter(line.Form().Scope)()
		chosen, err := e.choose(line.Form().Cases)
		if err != nil {
			return "", err
		}
		return e.ShellLine(chosen.Text.Text)
	}
	return shell.Fill(template, func(source string) ([]string, error) {
		value, err := e.placeholder(source)
		return dynamic.Texts(value), err
	})
}

// WrittenOut gives a template unevaluated, with the words of each named text in
// the place of its placeholder. Of a choice of cases it takes the first.
func WrittenOut(definitions Names, template string) string {
	parts, _ := placeholder.Split(template)
	var out strings.Builder
	for _, part := range parts {
		name := strings.TrimSpace(part.Text)
		named, _ := definitions(name)
		cases := named.Form().Cases
		switch {
		case !part.IsExpr:
			out.WriteString(part.Text)
		case named.Form().Joined:
			for _, c := range cases {
				out.WriteString(WrittenOut(definitions, c.Text.Text) + " ")
			}
		case len(cases) > 0 && cases[0].Text.Text != "":
			out.WriteString(WrittenOut(definitions, cases[0].Text.Text))
		case names.IsUnnamed(name):
			out.WriteString("…")
		default:
			out.WriteString("{{ " + name + " }}")
		}
	}
	return out.String()
}
