package exprcheck

import (
	"maps"
	"reflect"
	"slices"

	"github.com/expr-lang/expr/checker/nature"
)

// Type is the type of a value. The zero Type is one known only at run time.
type Type struct{ nature nature.Nature }

// Kind is a Type in the words of the flow language.
type Kind string

// The kinds of Type.
const (
	Unknown Kind = "any value"
	Nil     Kind = "nil"
	String  Kind = "a string"
	Int     Kind = "an int"
	Float   Kind = "a number"
	Bool    Kind = "a bool"
	List    Kind = "a list"
	Map     Kind = "a map"
	Func    Kind = "a function"
)

// TypeOf is the type of a sample value.
func TypeOf(sample any) Type { return Type{nature.NatureOf(sample)} }

// Record is the type of a map that has these fields and no others.
func Record(fields map[string]Type) Type {
	record := nature.NatureOf(map[string]any{})
	record.Strict = true
	record.TypeData = &nature.TypeData{Fields: make(map[string]nature.Nature, len(fields))}
	for name, field := range fields {
		record.Fields[name] = field.nature
	}
	return Type{record}
}

// RecordOf is the Record of a struct's fields, by their expr tags.
func RecordOf(sample any) Type {
	record := Record(nil)
	for field := range reflect.TypeOf(sample).Fields() {
		if name := field.Tag.Get("expr"); name != "-" {
			record.Set(name, Type{nature.FromType(field.Type)})
		}
	}
	return record
}

// Set adds a field to a Record, or changes one.
func (t Type) Set(name string, field Type) { t.nature.Fields[name] = field.nature }

// Common is the type of a value that has one of two types.
func (t Type) Common(other Type) Type {
	switch {
	case t.Kind() == List && other.Kind() == List && t.Item().nature.Type != other.Item().nature.Type:
		return TypeOf([]any{})
	case t.Kind() != other.Kind(), t.Kind() != List && t.nature.Type != other.nature.Type:
		return Type{}
	}
	return t
}

// Kind names the type.
func (t Type) Kind() Kind {
	if t.nature.Nil {
		return Nil
	}
	return kindOf(t.nature.Type)
}

func kindOf(t reflect.Type) Kind {
	if t == nil {
		return Unknown
	}
	switch t.Kind() {
	case reflect.Interface:
		return Unknown
	case reflect.Pointer:
		return kindOf(t.Elem())
	case reflect.String:
		return String
	case reflect.Bool:
		return Bool
	case reflect.Float32, reflect.Float64:
		return Float
	case reflect.Slice, reflect.Array:
		return List
	case reflect.Map, reflect.Struct:
		return Map
	case reflect.Func:
		return Func
	}
	return Int
}

// Item is the type of a list's items.
func (t Type) Item() Type { return Type{t.nature.Elem(nil)} }

// Fields lists the fields that the type is known to have.
func (t Type) Fields() []string {
	n := t.nature.Deref(nil)
	if n.Kind == reflect.Map && n.TypeData != nil {
		return slices.Sorted(maps.Keys(n.Fields))
	}
	var names []string
	if n.Kind == reflect.Struct {
		for _, field := range reflect.VisibleFields(n.Type) {
			if name := field.Tag.Get("expr"); name != "" && name != "-" {
				names = append(names, name)
			}
		}
	}
	return names
}

// Has reports whether the type is known to have a field.
func (t Type) Has(field string) bool {
	if t.nature.Kind == reflect.Map && t.nature.TypeData != nil {
		_, has := t.nature.Fields[field]
		return has
	}
	return slices.Contains(t.Fields(), field)
}

// fits reports whether a value can be passed for a parameter. Lists are alike
// whatever Go type holds them, since functions take them item by item.
func (t Type) fits(parameter reflect.Type) bool {
	got, want := t.Kind(), kindOf(parameter)
	switch {
	case got == Unknown || want == Unknown:
		return true
	case got == List && want == List:
		return t.Item().Kind() == Nil || t.Item().fits(parameter.Elem())
	}
	return got == want || got == Int && want == Float
}
