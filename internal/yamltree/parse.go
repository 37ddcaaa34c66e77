package yamltree

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/text"
)

// MaxBytes is the size of the largest file that Parse reads.
const MaxBytes = 4 << 20

const mostValues = 200_000

// Parse reads one YAML document, recording its problems under the file's name.
// It returns nil when nothing can be read, and an empty map for an empty file.
func Parse(name string, data []byte, report *diag.Report) *Node {
	if len(data) > MaxBytes {
		report.Errorf(diag.Start(name), "the file is larger than the limit of %d MB", MaxBytes>>20)
		return nil
	}
	f := &file{dialect: ownFiles(), name: name, lines: strings.Split(text.DecodeLines(data), "\n"), report: report}
	report.SetSource(name, f.lines)
	if !f.isText() {
		return nil
	}
	body, ok := f.parseMending()
	if !ok {
		return nil
	}
	if body == nil {
		return &Node{Kind: Map, Pos: diag.Start(name), file: f}
	}
	return f.tree(body)
}

// tree returns nil if the body's aliases pass a limit.
func (f *file) tree(body ast.Node) *Node {
	c := converter{file: f, anchors: map[string]anchor{}}
	root := c.convert(body, 0, false)
	if c.overLimit {
		return nil
	}
	return root
}

func (f *file) isText() bool {
	for i, line := range f.lines {
		if strings.ContainsRune(line, 0) || !utf8.ValidString(line) {
			at := strings.IndexFunc(line, func(r rune) bool { return r == 0 || r == utf8.RuneError })
			f.report.Errorf(f.pos(i+1, at), "the file is not UTF-8 text").Hintf("save it as UTF-8")
			return false
		}
	}
	return true
}

// syntaxError is why a text is not the YAML that we accept.
type syntaxError struct {
	token   *token.Token
	message string
	hint    string
	// final is set when no other reading of the line could be the cause.
	final bool
}

// parse gives the body of the only document, which is nil for an empty one.
func (d dialect) parse(source string) (body ast.Node, failure *syntaxError) {
	defer func() {
		// The scanner indexes past its input on some malformed texts.
		if recover() != nil {
			body, failure = nil, &syntaxError{message: "this is not valid YAML", final: true}
		}
	}()
	// The scanner drops a tag that no line break follows.
	source = strings.TrimSuffix(source, "\n") + "\n"
	// Each value costs the parser several hundred bytes.
	if strings.Count(source, "\n")+strings.Count(source, ",") > mostValues {
		return nil, &syntaxError{message: "the file has more than the limit of " + strconv.Itoa(mostValues) + " lines and commas", final: true}
	}
	// The beginning of a large text may already show that it is past a limit.
	if sample := 16 << 10; len(source) > 16*sample {
		if _, failure := d.screen(lexer.Tokenize(source[:sample])); failure != nil && failure.final {
			return nil, failure
		}
	}
	tokens := fillEmptyItems(lexer.Tokenize(source))
	pieces, failure := d.screen(tokens)
	if failure != nil {
		return nil, failure
	}
	var parsed *ast.File
	var err error
	if len(pieces) == 0 {
		parsed, err = parseTokens(tokens)
	} else if parsed = parseInPieces(tokens, pieces); parsed == nil {
		parsed, err = parseTokens(fillEmptyItems(lexer.Tokenize(source))) // the parser edits its tokens
	}
	if err != nil {
		failure = &syntaxError{message: err.Error()}
		if placed, ok := errors.AsType[yaml.Error](err); ok {
			failure.token, failure.message = placed.GetToken(), placed.GetMessage()
		}
		failure.message = "invalid YAML: " + text.Line(failure.message, 200)
		return nil, failure
	}
	for _, document := range parsed.Docs {
		if document.Body == nil || document.Body.Type() == ast.DirectiveType {
			continue
		}
		if body != nil {
			return nil, &syntaxError{token: document.Start, message: "the file holds a second YAML document", hint: `remove the "---", or move the rest to a file of its own`, final: true}
		}
		body = document.Body
	}
	return body, nil
}

// converter turns the parser's tree into ours, resolving aliases.
type converter struct {
	*file
	anchors map[string]anchor
	// size counts the values so far with aliases expanded, byAlias those that
	// came by alias. A long text counts as many.
	size, byAlias int
	deepest       int
	overLimit     bool
}

type anchor struct {
	node         *Node
	size, height int
}

func (c *converter) convert(from ast.Node, depth int, bracketed bool) *Node {
	n := &Node{Pos: c.locate(from.GetToken()), bracketed: bracketed, file: c.file}
	c.size++
	c.deepest = max(c.deepest, depth)
	switch from := from.(type) {
	case *ast.AnchorNode:
		size, deepest := c.size, c.deepest
		c.deepest = depth
		n = c.convert(from.Value, depth, bracketed)
		c.anchors[from.Name.GetToken().Value] = anchor{n, c.size - size, c.deepest - depth}
		c.deepest = max(c.deepest, deepest)
	case *ast.AliasNode:
		return c.alias(n, from.Value.GetToken().Value, depth)
	case *ast.TagNode:
		tagged := c.convert(from.Value, depth, bracketed)
		if from.Start.Value == "!!str" && tagged.Kind != List && tagged.Kind != Map {
			return tagged.AsText(tagged.Scalar)
		}
		return tagged
	case *ast.MappingKeyNode:
		return c.convert(from.Value, depth, bracketed)
	case *ast.MappingNode:
		c.mapping(n, from.Values, depth, from.IsFlowStyle)
	case *ast.MappingValueNode:
		c.mapping(n, []*ast.MappingValueNode{from}, depth, false)
	case *ast.SequenceNode:
		n.Kind, n.Items = List, make([]*Node, len(from.Values))
		for i, item := range from.Values {
			n.Items[i] = c.convert(item, depth+1, bracketed || from.IsFlowStyle)
		}
	case *ast.LiteralNode:
		n.Kind, n.Scalar = String, from.Value.Value
		if strings.TrimSpace(n.Scalar) != "" {
			n.Pos = c.firstTextBelow(n.Pos)
		}
	default:
		n.setScalar(from.GetToken())
	}
	c.size += len(n.Scalar) / c.valueBytes
	return n
}

// setScalar takes a number for one only if it reads back as it was written,
// so that 010 and 1.10 stay what they look like.
func (n *Node) setScalar(t *token.Token) {
	n.Kind, n.Scalar = String, t.Value
	n.plain = t.Type != token.SingleQuoteType && t.Type != token.DoubleQuoteType
	n.Numeric = t.Type == token.IntegerType || t.Type == token.FloatType
	switch t.Type {
	case token.ImplicitNullType:
		n.Kind, n.Scalar = Null, ""
	case token.NullType:
		n.Kind = Null
	case token.BoolType:
		n.Kind = Bool
	case token.IntegerType:
		if number, err := strconv.Atoi(t.Value); err == nil && strconv.Itoa(number) == t.Value {
			n.Kind = Int
		}
	case token.FloatType:
		if number, err := strconv.ParseFloat(t.Value, 64); err == nil && strconv.FormatFloat(number, 'f', -1, 64) == t.Value {
			n.Kind = Float
		}
	case token.StringType:
		// The scanner drops a tab inside a plain value.
		if written := strings.TrimSpace(t.Origin); strings.Contains(written, "\t") && strings.ReplaceAll(written, "\t", "") == t.Value {
			n.Scalar = written
		}
		if n.Scalar == mended && !strings.Contains(n.file.line(n.Pos.Line), mended) {
			n.Kind, n.Scalar = Broken, ""
		}
	}
}

func (c *converter) alias(n *Node, name string, depth int) *Node {
	target, known := c.anchors[name]
	c.size += target.size
	c.byAlias += target.size
	c.deepest = max(c.deepest, depth+target.height)
	switch {
	case c.overLimit:
	case !known:
		n.Errorf("YAML reads *%s as an alias, and no anchor &%s comes before it", name, name).Hintf("if it is a glob, put it in quotes: %q", "*"+name)
	case c.byAlias > c.aliased:
		c.overLimit = true
		n.Errorf("aliases expand to more than the limit of %d values", c.aliased)
	case depth+target.height > c.depth:
		c.overLimit = true
		n.Errorf("%s", c.tooDeep())
	default:
		return target.node
	}
	return n
}

func (c *converter) mapping(n *Node, pairs []*ast.MappingValueNode, depth int, braces bool) {
	n.Kind, n.Entries = Map, make([]Entry, 0, len(pairs))
	seen := make(map[string]*Node, len(pairs))
	var merged []*Node
	for i, pair := range pairs {
		key := c.convert(pair.Key, depth+1, n.bracketed || braces)
		value := c.convert(pair.Value, depth+1, n.bracketed || braces)
		if i == 0 && !braces {
			n.Pos = key.Pos
		}
		if value.Is(Null) && value.Scalar == "" && pair.Value.Type() == ast.NullType {
			value.Pos = key.Pos
		}
		switch first := seen[key.Scalar]; {
		case pair.Key.IsMergeKey():
			merged = append(merged, value.List()...)
		case !key.IsScalar() && (!c.foreign || !key.Is(Null)):
			key.Expected("a name")
		case first != nil:
			key.Errorf("the key %q is given twice", key.Scalar).Hintf("the first is on line %d: keep one, or join them", first.Pos.Line)
		default:
			seen[key.Scalar] = key
			n.Entries = append(n.Entries, Entry{key, value})
		}
	}
	for _, source := range merged {
		for _, entry := range source.Map() {
			if seen[entry.Name()] == nil {
				seen[entry.Name()] = entry.Key
				n.Entries = append(n.Entries, entry)
			}
		}
	}
}
