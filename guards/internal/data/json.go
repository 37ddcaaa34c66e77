// Package data reads JSON and YAML into plain values.
package data

import (
	"encoding/json"
	"errors"
	"path"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/dynamic"
)

const (
	mostDepth = 100
	tooDeep   = "nested deeper than the limit of %d levels"
)

// Read parses a file as JSON if its name or content says so, else as YAML. A
// file with nothing in it is an empty map.
func Read(file source.File) (value any, err error) {
	switch {
	case strings.TrimSpace(file.Text) == "":
	case strings.EqualFold(path.Ext(file.Path), ".json") || json.Valid([]byte(file.Text)):
		value, err = readJSON(file)
	default:
		value, err = readYAML(file, withNumbers)
	}
	if value == nil && err == nil {
		return map[string]any{}, nil
	}
	return value, err
}

func readJSON(file source.File) (any, error) {
	r := jsonReader{file, json.NewDecoder(strings.NewReader(file.Text))}
	// Only a whole-text check reports offsets that count from the start.
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(file.Text), new(json.RawMessage)); errors.As(err, &syntax) {
		if strings.HasSuffix(syntax.Error(), "exceeded max depth") {
			return nil, file.Errorf(r.line(syntax.Offset-1), tooDeep, mostDepth)
		}
		return nil, file.Errorf(r.line(syntax.Offset-1), "not valid JSON: %v", syntax)
	}
	r.tokens.UseNumber()
	return r.value(0)
}

// jsonReader walks tokens, since Unmarshal lets the last of two equal keys win
// in silence.
type jsonReader struct {
	file   source.File
	tokens *json.Decoder
}

func (r jsonReader) line(offset int64) int {
	return 1 + strings.Count(r.file.Text[:max(offset, 0)], "\n")
}

func (r jsonReader) errorf(format string, args ...any) error {
	return r.file.Errorf(r.line(r.tokens.InputOffset()), format, args...)
}

func (r jsonReader) value(depth int) (any, error) {
	token, err := r.tokens.Token()
	if err != nil {
		return nil, r.errorf("not valid JSON: %v", err)
	}
	switch token := token.(type) {
	case json.Number:
		return number(token.String()), nil
	case json.Delim:
		if depth == mostDepth {
			return nil, r.errorf(tooDeep, mostDepth)
		}
		if token == '[' {
			return r.list(depth + 1)
		}
		return r.object(depth + 1)
	}
	return token, nil
}

func (r jsonReader) list(depth int) (any, error) {
	items := []any{}
	for r.tokens.More() {
		item, err := r.value(depth)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := r.tokens.Token()
	return items, err
}

func (r jsonReader) object(depth int) (any, error) {
	fields := map[string]any{}
	for r.tokens.More() {
		token, err := r.value(depth)
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		if _, twice := fields[key]; twice {
			return nil, r.errorf("the key %s is given twice; keep one", dynamic.Brief(key))
		}
		if fields[key], err = r.value(depth); err != nil {
			return nil, err
		}
	}
	_, err := r.tokens.Token()
	return fields, err
}

// number reads a decimal number. Anything else, or one too large, stays text.
func number(written string) any {
	if whole, err := strconv.Atoi(written); err == nil {
		return whole
	}
	if strings.Trim(written, "0123456789+-.eE") == "" {
		if fraction, err := strconv.ParseFloat(written, 64); err == nil {
			return dynamic.Plain(fraction)
		}
	}
	return written
}
