// Package wire is a binary encoding that costs next to nothing in a process
// that has just started: no reflection, strings that share one copy of the input,
// and sections that are decoded on first use. One function describes a type's
// layout for both directions, so the two cannot disagree.
package wire

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"sync"
	"unsafe"
)

// Coder writes the values that it is pointed at, or reads into them.
type Coder struct {
	reading bool
	out     []byte
	in      string
	// failed is set once the input has proved malformed. From then on every
	// value reads as zero.
	failed bool
	shared *[]string
	// untagged is set by WithoutFields.
	untagged bool
}

// Encode returns what a layout writes.
func Encode(layout func(*Coder)) []byte {
	body, table := Coder{shared: new([]string)}, Coder{}
	layout(&body)
	List(&table, body.shared, (*Coder).String)
	return append(table.out, body.out...)
}

// Decode reads data by a layout, and reports whether the two fitted. The
// texts that it gives share the data, which must not change afterwards.
func Decode(data []byte, layout func(*Coder)) bool {
	// A copy of a large pin would cost a hook 5%.
	c := Coder{reading: true, in: unsafe.String(unsafe.SliceData(data), len(data)), shared: new([]string)}
	List(&c, c.shared, (*Coder).String)
	layout(&c)
	return !c.failed && c.in == ""
}

// section is a coder for a part that has its length before it.
func (c *Coder) section(in string) Coder {
	return Coder{reading: c.reading, in: in, shared: c.shared, untagged: c.untagged}
}

func (c *Coder) fail() { c.failed, c.in = true, "" }

// Int64 codes a number.
func (c *Coder) Int64(value *int64) {
	if !c.reading {
		c.out = binary.AppendVarint(c.out, *value)
		return
	}
	number, size := binary.Varint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
	if size <= 0 {
		c.fail()
		return
	}
	*value, c.in = number, c.in[size:]
}

// number writes a number and returns it, or returns the one that it reads.
func (c *Coder) number(value int) int {
	wide := int64(value)
	c.Int64(&wide)
	return int(wide)
}

// length is number for a count of things that follow, where -1 stands for nil.
func (c *Coder) length(value int, isNil bool) int {
	if isNil {
		value = -1
	}
	if value = c.number(value); c.reading && (c.failed || value < -1 || value > len(c.in)) {
		c.fail()
		return -1
	}
	return value
}

// Int codes a number.
func (c *Coder) Int(value *int) {
	if number := c.number(*value); c.reading {
		*value = number
	}
}

// Bool codes true or false.
func (c *Coder) Bool(value *bool) {
	number := 0
	if *value {
		number = 1
	}
	if number = c.number(number); c.reading {
		*value = number != 0
	}
}

// String codes a text.
func (c *Coder) String(value *string) {
	length := max(c.length(len(*value), false), 0)
	if c.reading {
		*value, c.in = c.in[:length], c.in[length:]
	} else {
		c.out = append(c.out, *value...)
	}
}

// Shared codes one of a few texts that occur many times.
func (c *Coder) Shared(value *string) {
	if !c.reading {
		if !slices.Contains(*c.shared, *value) {
			*c.shared = append(*c.shared, *value)
		}
		c.number(slices.Index(*c.shared, *value))
	} else if index := c.number(0); index >= 0 && index < len(*c.shared) {
		*value = (*c.shared)[index]
	} else {
		c.fail()
	}
}

// List codes a slice, keeping nil and empty apart.
func List[T any](c *Coder, list *[]T, item func(*Coder, *T)) {
	if length := c.length(len(*list), *list == nil); c.reading && length >= 0 {
		*list = make([]T, length)
	}
	for i := range *list {
		item(c, &(*list)[i])
	}
}

// Map codes a map, in the order of its keys.
func Map[T any](c *Coder, entries *map[string]T, item func(*Coder, *T)) {
	length := c.length(len(*entries), *entries == nil)
	var value, zero T
	if !c.reading {
		for _, key := range slices.Sorted(maps.Keys(*entries)) {
			value = (*entries)[key]
			c.String(&key)
			item(c, &value)
		}
		return
	}
	if length >= 0 {
		*entries = make(map[string]T, length)
	}
	for range length {
		var key string
		value = zero
		c.String(&key)
		item(c, &value)
		(*entries)[key] = value
	}
}

// Lazy codes a section that is read when get is first called. By then it is too
// late to report damage, so the data needs a checksum.
func Lazy[T any](c *Coder, get *func() *T, layout func(*Coder, *T)) {
	var section string
	if !c.reading {
		inner := c.section("")
		layout(&inner, (*get)())
		section = string(inner.out)
	}
	if c.String(&section); c.reading {
		inner := c.section(section)
		*get = sync.OnceValue(func() *T {
			value := new(T)
			layout(&inner, value)
			return value
		})
	}
}

// The tags that precede a Value.
const (
	tagNil = iota
	tagString
	tagInt
	tagFloat
	tagBool
	tagList
	tagMap
)

// Value codes nil, a string, an int, a float64, a bool, or a []any or
// map[string]any of those.
func (c *Coder) Value(value *any) {
	tag := tagNil
	switch (*value).(type) {
	case string:
		tag = tagString
	case int:
		tag = tagInt
	case float64:
		tag = tagFloat
	case bool:
		tag = tagBool
	case []any:
		tag = tagList
	case map[string]any:
		tag = tagMap
	}
	switch c.number(tag) {
	case tagNil:
	case tagString:
		as(c, value, (*Coder).String)
	case tagInt:
		as(c, value, (*Coder).Int)
	case tagFloat:
		as(c, value, func(c *Coder, number *float64) {
			bits := int64(math.Float64bits(*number))
			c.Int64(&bits)
			*number = math.Float64frombits(uint64(bits))
		})
	case tagBool:
		as(c, value, (*Coder).Bool)
	case tagList:
		as(c, value, func(c *Coder, list *[]any) { List(c, list, (*Coder).Value) })
	case tagMap:
		as(c, value, func(c *Coder, entries *map[string]any) { Map(c, entries, (*Coder).Value) })
	default:
		c.fail()
	}
}

func as[T any](c *Coder, value *any, layout func(*Coder, *T)) {
	typed, _ := (*value).(T) // when reading, there is nothing yet
	if layout(c, &typed); c.reading {
		*value = typed
	}
}
