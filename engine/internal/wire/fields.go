package wire

import "reflect"

// Fields are the tagged fields at the end of a record: pairs of a tag and a
// section, and then a zero. A reader skips the tags that it does not know and
// leaves a field that is absent at zero, so a record can gain fields without a
// new version of its format.
type Fields struct {
	coder *Coder
	// pairs is what a reader found.
	pairs string
}

// WithoutFields makes the coder follow a format from before tagged fields: none
// is written, and all read as zero.
func (c *Coder) WithoutFields() { c.untagged = true }

// Fields begins a record's tagged fields. End must follow the last of them.
func (c *Coder) Fields() Fields {
	if !c.reading || c.untagged {
		return Fields{coder: c}
	}
	start := c.in
	for c.number(0) != 0 {
		var skipped string
		c.String(&skipped)
	}
	return Fields{c, start[:len(start)-len(c.in)]}
}

// End closes the fields.
func (f Fields) End() {
	if c := f.coder; !c.reading && !c.untagged {
		c.number(0)
	}
}

// Field codes one field under a tag from 1 up. A zero value is not written, so
// a new field does not change the bytes of a record that has no use for it.
func Field[T any](f Fields, tag int, value *T, layout func(*Coder, *T)) {
	c := f.coder
	if !c.reading {
		if !c.untagged && !reflect.ValueOf(value).Elem().IsZero() {
			inner := c.section("")
			layout(&inner, value)
			c.number(tag)
			c.String(new(string(inner.out)))
		}
		return
	}
	for pairs := c.section(f.pairs); len(pairs.in) > 1; {
		var section string
		found := pairs.number(0) == tag
		if pairs.String(&section); found {
			inner := c.section(section)
			if layout(&inner, value); inner.failed {
				c.fail()
			}
			return
		}
	}
}
