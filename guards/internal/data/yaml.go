package data

import (
	"errors"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamlshape"
)

const (
	mostYAMLBytes = 1 << 20
	mostKeys      = 5000
	mostEmpty     = 5000
	mostValues    = 1_000_000
)

// Fields parses a YAML map that is part of a document, such as frontmatter.
// A value is a number only if it would be written back the same, so that the
// commit 0123456 and the version 1.10 stay what they are.
func Fields(file source.File) (map[string]any, error) {
	value, err := readYAML(file, true)
	fields, isMap := value.(map[string]any)
	switch {
	case err != nil:
		return nil, err
	case value == nil:
		return map[string]any{}, nil
	case !isMap:
		return nil, file.Errorf(1, `expected lines of the form "key: value"`)
	}
	return fields, nil
}

func readYAML(file source.File, asWritten bool) (value any, err error) {
	if len(file.Text) > mostYAMLBytes {
		return nil, file.Errorf(0, "larger than the limit of %d MB for YAML", mostYAMLBytes>>20)
	}
	r := yamlReader{file: file, asWritten: asWritten, anchors: map[string]anchored{}}
	tokens := lexer.Tokenize(file.Text)
	if _, excess := (yamlshape.Limits{Depth: mostDepth, Keys: mostKeys, Empty: mostEmpty}).Measure(tokens); excess != nil {
		return nil, r.errorf(excess.Token, "%s", excess.Message)
	}
	parsed, err := parser.Parse(tokens, 0)
	if err != nil {
		var placed yaml.Error
		if errors.As(err, &placed) {
			return nil, r.errorf(placed.GetToken(), "not valid YAML: %s", text.Line(placed.GetMessage(), 200))
		}
		return nil, file.Errorf(0, "not valid YAML: %v", err)
	}
	for _, document := range parsed.Docs {
		if _, directive := document.Body.(*ast.DirectiveNode); directive || document.Body == nil {
			continue
		}
		if value != nil {
			return nil, r.errorf(document.Body.GetToken(), "a second YAML document begins here; keep one")
		}
		if value, err = r.value(document.Body); err != nil {
			return nil, err
		}
	}
	return value, nil
}

// yamlReader walks the syntax tree, which bounds what aliases expand to and
// keeps scalars as they were written.
type yamlReader struct {
	file      source.File
	asWritten bool
	anchors   map[string]anchored
	values    int
}

type anchored struct {
	value  any
	values int
}

func (r *yamlReader) errorf(at *token.Token, format string, args ...any) error {
	line := 0
	if at != nil && at.Position != nil {
		line = at.Position.Line
	}
	return r.file.Errorf(line, format, args...)
}

func (r *yamlReader) value(node ast.Node) (any, error) {
	r.values++
	switch node := node.(type) {
	case nil, *ast.NullNode:
		return nil, nil
	case *ast.BoolNode:
		return node.Value, nil
	case *ast.LiteralNode:
		return node.Value.Value, nil
	case *ast.IntegerNode, *ast.FloatNode:
		return r.number(node.GetToken().Value), nil
	case *ast.TagNode:
		if scalar, ok := node.Value.(ast.ScalarNode); ok && node.Start.Value == "!!str" {
			return scalar.GetToken().Value, nil
		}
		return r.value(node.Value)
	case *ast.MappingKeyNode:
		return r.value(node.Value)
	case *ast.AnchorNode:
		before := r.values
		value, err := r.value(node.Value)
		r.anchors[node.Name.GetToken().Value] = anchored{value, r.values - before}
		return value, err
	case *ast.AliasNode:
		return r.alias(node)
	case *ast.SequenceNode:
		return r.list(node.Values)
	case *ast.MappingNode:
		return r.fields(node.Values)
	case *ast.MappingValueNode:
		return r.fields([]*ast.MappingValueNode{node})
	}
	written := node.GetToken().Value
	// Long texts weigh more, or a few aliases of one could fill the memory.
	r.values += len(written) / 16
	return written, nil
}

func (r *yamlReader) number(written string) any {
	value := number(written)
	digits := strings.TrimLeft(written, "+-")
	leadingZero := len(digits) > 1 && digits[0] == '0' && digits[1] != '.'
	if leadingZero || r.asWritten && dynamic.Text(value) != written {
		return written
	}
	return value
}

func (r *yamlReader) alias(node *ast.AliasNode) (any, error) {
	name := node.Value.GetToken().Value
	target, known := r.anchors[name]
	if !known {
		return nil, r.errorf(node.Start, "*%s names no anchor; quote it if it is text", text.Line(name, 60))
	}
	if r.values += target.values; r.values > mostValues {
		return nil, r.errorf(node.Start, "aliases expand to more than the limit of %d values", mostValues)
	}
	return target.value, nil
}

func (r *yamlReader) list(nodes []ast.Node) (_ any, err error) {
	items := make([]any, len(nodes))
	for i, node := range nodes {
		if items[i], err = r.value(node); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func (r *yamlReader) fields(pairs []*ast.MappingValueNode) (any, error) {
	fields := make(map[string]any, len(pairs))
	for _, pair := range pairs {
		key, err := r.value(pair.Key)
		if err != nil {
			return nil, err
		}
		value, err := r.value(pair.Value)
		if err != nil {
			return nil, err
		}
		if pair.Key.IsMergeKey() {
			merge(fields, value)
		} else {
			fields[dynamic.Text(key)] = value
		}
	}
	return fields, nil
}

// merge adds what "<<" brings, without overriding anything.
func merge(fields map[string]any, from any) {
	switch from := from.(type) {
	case []any:
		for _, each := range from {
			merge(fields, each)
		}
	case map[string]any:
		for key, value := range from {
			if _, own := fields[key]; !own {
				fields[key] = value
			}
		}
	}
}
