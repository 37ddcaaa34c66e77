package setup

import (
	"fmt"

	"github.com/flowgate/flowgate/internal/text"
)

// editable is a person's file as text, with its line endings as they are, and
// the way back to the bytes that they saved it in.
type editable struct {
	text   string
	exists bool
	saved  []byte
}

func (p *Plan) open(name string) (editable, error) {
	saved, exists, err := p.Read(name)
	content, intact := text.DecodeForEdit(saved)
	if err == nil && !intact {
		err = fmt.Errorf("%s:1: it is not in the encoding that it starts with; save it as UTF-8", name)
	}
	return editable{text: content, exists: exists, saved: saved}, err
}

func (e editable) bytes(content string) []byte { return text.EncodeLike(e.saved, content) }
