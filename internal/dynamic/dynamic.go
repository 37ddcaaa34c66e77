// Package dynamic handles flow data, whose types are known only at run time.
package dynamic

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
)

// ErrAbsent is a use of data that is not there. The evaluator finds out which.
var ErrAbsent = errors.New("a value is absent")

// Plain rebuilds a value from string, int, float64, bool, []any and
// map[string]any alone. Whole numbers become int, whichever decoder made them,
// so that a value compares alike before and after it was stored.
func Plain(value any) any {
	switch value := value.(type) {
	case nil, string, int, bool:
		return value
	case float64:
		if math.IsInf(value, 0) || math.IsNaN(value) {
			// JSON, and so the journal, has no such number.
			return fmt.Sprint(value)
		}
		if value == math.Trunc(value) && math.Abs(value) <= 1<<53 {
			return int(value)
		}
		return value
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = Plain(item)
		}
		return items
	case map[string]any:
		return PlainMap(value)
	}
	return plainByKind(reflect.ValueOf(value))
}

// PlainMap is Plain for a map. It never returns nil.
func PlainMap(values map[string]any) map[string]any {
	plain := make(map[string]any, len(values))
	for key, value := range values {
		plain[key] = Plain(value)
	}
	return plain
}

func plainByKind(value reflect.Value) any {
	switch {
	case value.CanInt():
		return int(value.Int())
	case value.CanUint() && value.Uint() <= math.MaxInt:
		return int(value.Uint())
	case value.Kind() == reflect.Slice:
		items := make([]any, value.Len())
		for i := range items {
			items[i] = Plain(value.Index(i).Interface())
		}
		return items
	case value.Kind() == reflect.Map:
		// expr's fromPairs and groupBy give maps whose keys JSON does not take.
		fields := make(map[string]any, value.Len())
		for key, field := range value.Seq2() {
			fields[Text(key.Interface())] = Plain(field.Interface())
		}
		return fields
	}
	var decoded any
	if json.Unmarshal([]byte(JSON(value.Interface())), &decoded) != nil {
		return fmt.Sprint(value.Interface())
	}
	return Plain(decoded)
}

// JSON writes a value on one line, without escapes meant for HTML.
func JSON(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// Text is a value as it reads inside a sentence: a list with commas, a map as
// JSON, an absent value as nothing.
func Text(value any) string {
	switch value := Plain(value).(type) {
	case nil:
		return ""
	case string:
		return value
	case []any:
		return strings.Join(Texts(value), ", ")
	default:
		return JSON(value)
	}
}

// Texts is the Text of each item of a list, and of lists in it, or of a lone value.
func Texts(value any) []string {
	items, isList := Plain(value).([]any)
	if !isList {
		return []string{Text(value)}
	}
	texts := make([]string, 0, len(items))
	for _, item := range items {
		texts = append(texts, Texts(item)...)
	}
	return texts
}

// Brief shows a value in a message, short enough to stand in one line.
func Brief(value any) string {
	const mostItems, mostBytes = 5, 120
	switch value := Plain(value).(type) {
	case nil:
		return "absent"
	case []any:
		shown := make([]string, len(value))
		for i, item := range value[:min(len(value), mostItems)] {
			shown[i] = Brief(item)
		}
		return "[" + text.List(shown, mostItems) + "]"
	default:
		return text.Clip(JSON(value), mostBytes)
	}
}
