package wire

import (
	"bytes"
	"testing"
)

type sample struct {
	name  string
	value any
}

func (s *sample) layout(c *Coder) {
	c.Shared(&s.name)
	c.Value(&s.value)
}

func FuzzDecode(f *testing.F) {
	f.Add(Encode((&sample{"a", []any{"text", -7, 1.5, true, nil, map[string]any{"k": []any{}}}}).layout))
	f.Add([]byte{0xff, 0xff, 0xff, 0xff, 0x7f})
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second sample
		if !Decode(data, first.layout) {
			return
		}
		written := Encode(first.layout)
		if !Decode(written, second.layout) || !bytes.Equal(Encode(second.layout), written) {
			t.Errorf("%+v came back as %+v", first, second)
		}
	})
}
