package setup

import (
	"bytes"
	"fmt"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// editable is a person's file as text, with its line endings as they are, and
// the way back to the bytes that they saved it in.
type editable struct {
	text     string
	exists   bool
	encoding encoding.Encoding
}

func (p *Plan) open(name string) (editable, error) {
	data, exists, err := p.Read(name)
	file := editable{exists: exists, encoding: encoding.Nop}
	if err != nil {
		return file, err
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		file.encoding = unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		file.encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		file.encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	decoded, _ := file.encoding.NewDecoder().Bytes(data) // What it cannot read fails the round trip.
	file.text = string(decoded)
	if !bytes.Equal(file.bytes(file.text), data) {
		return file, fmt.Errorf("%s:1: it is not in the encoding that it starts with; save it as UTF-8", name)
	}
	return file, nil
}

func (e editable) bytes(text string) []byte {
	data, _ := e.encoding.NewEncoder().Bytes([]byte(text)) // Unicode holds any text.
	return data
}
