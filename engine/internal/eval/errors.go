package eval

import (
	"errors"
	"fmt"
	"strings"

	"github.com/expr-lang/expr/file"

	"github.com/flowgate/flowgate/internal/dynamic"
)

// ownError carries an error through expr, to be told from expr's own.
type ownError struct{ error }

// cause drops expr's drawing of the source line, which the caller replaces
// with the place in the flow. Where expr lets Go's words through, it gives plain ones.
func cause(err error) error {
	located, ok := errors.AsType[*file.Error](err)
	if !ok {
		return err
	}
	if own, ok := errors.AsType[ownError](located.Prev); ok {
		return own.error
	}
	message := located.Message
	if strings.Contains(message, "memory budget exceeded") {
		return tooLarge()
	}
	if strings.Contains(message, "<nil>") || strings.Contains(message, " is nil, ") ||
		strings.HasSuffix(message, " on zero Value") || strings.HasSuffix(message, " invalid") {
		return dynamic.ErrAbsent
	}
	if types, ok := strings.CutPrefix(message, "interface conversion: interface {} is "); ok {
		got, wanted, _ := strings.Cut(types, ", not ")
		return fmt.Errorf("a value is %s, not %s", inWords(got), inWords(wanted))
	}
	if got, ok := strings.CutPrefix(message, "reflect: call of reflect.Value.Len on "); ok {
		return fmt.Errorf("a value is %s, not a list", inWords(strings.TrimSuffix(got, " Value")))
	}
	return errors.New(message)
}

func inWords(goType string) string {
	switch {
	case goType == "string":
		return "a text"
	case goType == "bool":
		return "true or false"
	case strings.HasPrefix(goType, "int"), strings.HasPrefix(goType, "float"):
		return "a number"
	case strings.HasPrefix(goType, "[]"):
		return "a list"
	}
	return "a map"
}
