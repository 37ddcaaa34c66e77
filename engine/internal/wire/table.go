package wire

import "slices"

// Table is a map of which a reader usually wants few entries. Reading one builds
// no map, and decodes a value only when it is asked for.
type Table[T any] struct {
	// keys are sorted. A table that was read has sections, any other has values.
	keys     []string
	values   []T
	sections []string
	decode   func(section string) T
}

// Keys lists the table's keys in order.
func (t *Table[T]) Keys() []string { return t.keys }

// Get returns the value of a key.
func (t *Table[T]) Get(key string) (value T, found bool) {
	i, found := slices.BinarySearch(t.keys, key)
	switch {
	case !found:
		return value, false
	case t.decode != nil:
		return t.decode(t.sections[i]), true
	}
	return t.values[i], true
}

// Set adds or replaces an entry of a table that was not read.
func (t *Table[T]) Set(key string, value T) {
	i, found := slices.BinarySearch(t.keys, key)
	if found {
		t.values[i] = value
	} else {
		t.keys, t.values = slices.Insert(t.keys, i, key), slices.Insert(t.values, i, value)
	}
}

// Code codes the table, each value by a layout.
func (t *Table[T]) Code(c *Coder, layout func(*Coder, *T)) {
	List(c, &t.keys, (*Coder).String)
	if !c.reading {
		for _, key := range t.keys {
			inner := c.section("")
			value, _ := t.Get(key)
			layout(&inner, &value)
			c.String(new(string(inner.out)))
		}
		return
	}
	t.sections = make([]string, len(t.keys))
	for i := range t.sections {
		c.String(&t.sections[i])
	}
	outer := c.section("")
	t.decode = func(section string) (value T) {
		layout(new(outer.section(section)), &value)
		return value
	}
}
