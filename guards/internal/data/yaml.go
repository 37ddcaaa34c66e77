package data

import (
	"strings"

	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/yamltree"
)

const mostYAMLBytes = 1 << 20

// Fields parses a YAML map that is part of a document, such as frontmatter.
// A value is a number only if it would be written back the same, so that the
// commit 0123456 and the version 1.10 stay what they are.
func Fields(file source.File) (map[string]any, error) {
	value, err := readYAML(file, asWritten)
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

func readYAML(file source.File, scalar func(*yamltree.Node) any) (any, error) {
	if len(file.Text) > mostYAMLBytes {
		return nil, file.Errorf(0, "larger than the limit of %d MB for YAML", mostYAMLBytes>>20)
	}
	root, problem := yamltree.ParseForeign(file.Text)
	if problem != nil {
		return nil, file.Errorf(problem.Line, "%s", problem.Sentence())
	}
	return root.DataWith(scalar), nil
}

func asWritten(scalar *yamltree.Node) any {
	if scalar.Is(yamltree.Null) {
		return nil
	}
	return scalar.Data()
}

// withNumbers also takes 1.10 and 1.0 for numbers, but none with a leading zero.
func withNumbers(scalar *yamltree.Node) any {
	digits := strings.TrimLeft(scalar.Scalar, "+-")
	if leadingZero := len(digits) > 1 && digits[0] == '0' && digits[1] != '.'; scalar.Numeric && !leadingZero {
		return number(scalar.Scalar)
	}
	return asWritten(scalar)
}
