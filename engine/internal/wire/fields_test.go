package wire

import (
	"bytes"
	"testing"
)

// record has an older layout, which knows one tagged field, and a newer one.
type record struct {
	name, before, after string
	count               int
}

func (r *record) older(c *Coder) {
	fields := c.Fields()
	Field(fields, 2, &r.count, (*Coder).Int)
	fields.End()
	c.String(&r.name)
}

func (r *record) newer(c *Coder) {
	fields := c.Fields()
	Field(fields, 1, &r.before, (*Coder).Shared)
	Field(fields, 2, &r.count, (*Coder).Int)
	Field(fields, 300, &r.after, (*Coder).String)
	fields.End()
	c.String(&r.name)
}

func TestFieldsCanBeAdded(t *testing.T) {
	full, known := record{"a", "b", "c", 7}, record{name: "a", count: 7}
	var same, skipping, lacking record
	if !Decode(Encode(full.newer), same.newer) || same != full {
		t.Errorf("read back as %+v", same)
	}
	if !Decode(Encode(full.newer), skipping.older) || skipping != known {
		t.Errorf("an older reader got %+v", skipping)
	}
	if !Decode(Encode(full.older), lacking.newer) || lacking != known {
		t.Errorf("a newer reader got %+v", lacking)
	}
	if !bytes.Equal(Encode(known.older), Encode(known.newer)) {
		t.Error("fields that are zero changed the bytes")
	}
}
