package store

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowgate/flowgate/internal/dynamic"
)

// appendJSON writes what encoding/json would. That package first studies every
// type that a value could hold, which for a step's two lines costs a fresh
// process a tenth of its time; this looks only at the fields that are set, and
// hands it whatever is not plain.
func appendJSON(out []byte, value reflect.Value) []byte {
	if !value.IsValid() {
		return append(out, "null"...)
	}
	switch value.Kind() {
	case reflect.Interface, reflect.Pointer:
		return appendJSON(out, value.Elem())
	case reflect.Bool:
		return strconv.AppendBool(out, value.Bool())
	case reflect.Int, reflect.Int64:
		return strconv.AppendInt(out, value.Int(), 10)
	case reflect.Uint32:
		return strconv.AppendUint(out, value.Uint(), 10)
	case reflect.String:
		if !strings.ContainsFunc(value.String(), func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
			return append(append(append(out, '"'), value.String()...), '"')
		}
	case reflect.Slice:
		if !value.IsNil() && value.Type().Elem().Kind() != reflect.Uint8 {
			return appendList(out, value)
		}
	case reflect.Map:
		if !value.IsNil() && value.Type().Key().Kind() == reflect.String {
			return appendMap(out, value)
		}
	case reflect.Struct:
		switch special := value.Interface().(type) {
		case time.Time:
			return append(special.AppendFormat(append(out, '"'), time.RFC3339Nano), '"')
		case json.Marshaler, encoding.TextMarshaler:
		default:
			return appendStruct(out, value)
		}
	}
	return append(out, dynamic.JSON(value.Interface())...)
}

func appendList(out []byte, list reflect.Value) []byte {
	out = append(out, '[')
	for i := range list.Len() {
		out = append(appendJSON(out, list.Index(i)), ',')
	}
	return closeWith(out, ']')
}

func appendMap(out []byte, entries reflect.Value) []byte {
	keys := entries.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	out = append(out, '{')
	for _, key := range keys {
		out = append(appendJSON(append(appendJSON(out, key), ':'), entries.MapIndex(key)), ',')
	}
	return closeWith(out, '}')
}

func appendStruct(out []byte, fields reflect.Value) []byte {
	start := len(out)
	out = append(out, '{')
	for i := range fields.NumField() {
		name, option, _ := strings.Cut(fields.Type().Field(i).Tag.Get("json"), ",")
		switch field := fields.Field(i); {
		case name == "":
			return append(out[:start], dynamic.JSON(fields.Interface())...)
		case name == "-", option == "omitzero" && field.IsZero(), option == "omitempty" && isEmpty(field):
		default:
			out = append(append(append(out, '"'), name...), '"', ':')
			out = append(appendJSON(out, field), ',')
		}
	}
	return closeWith(out, '}')
}

func isEmpty(field reflect.Value) bool {
	if kind := field.Kind(); kind == reflect.Map || kind == reflect.Slice {
		return field.Len() == 0
	}
	return field.Kind() != reflect.Struct && field.IsZero()
}

// closeWith puts a bracket in the place of the last item's comma.
func closeWith(out []byte, bracket byte) []byte {
	if out[len(out)-1] == ',' {
		out = out[:len(out)-1]
	}
	return append(out, bracket)
}
