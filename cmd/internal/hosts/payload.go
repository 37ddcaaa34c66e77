package hosts

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
)

// object is a JSON object whose members are decoded when they are asked for.
// Hosts add fields and change their types between releases, and a payload can
// hold a whole file that no event needs. A member that is absent or of another
// type reads as empty.
type object map[string]json.RawMessage

// decodePayload reads what a host sent on stdin.
func decodePayload(data []byte) (object, error) {
	const mend = "a hook takes one JSON object on stdin, as the agent sends it"
	if !bytes.HasPrefix(data, []byte(`{"`)) {
		// PowerShell puts a byte order mark on what it pipes.
		data = []byte(text.Decode(data))
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("stdin:1: the payload is empty; " + mend)
	}
	var payload object
	err := json.Unmarshal(data, &payload)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.HasSuffix(syntax.Error(), "exceeded max depth") {
			return nil, errors.New("stdin:1: the payload is nested deeper than the limit of 10000 levels, so this call was not checked")
		}
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("stdin:%d: the payload is not JSON (%w); %s", line, err, mend)
	}
	if err != nil || payload == nil {
		return nil, errors.New("stdin:1: the payload is not an object; " + mend)
	}
	return payload, nil
}

func member[T any](o object, key string) T {
	var value T
	if raw, ok := o[key]; ok {
		_ = json.Unmarshal(raw, &value) // Another type reads as empty.
	}
	return value
}

func (o object) has(key string) bool {
	raw, ok := o[key]
	return ok && string(raw) != "null"
}

// text returns the first of these members that is a string with something in it.
func (o object) text(keys ...string) string {
	for _, key := range keys {
		if value := member[string](o, key); value != "" {
			return value
		}
	}
	return ""
}

func (o object) object(key string) object { return member[object](o, key) }

func (o object) objects(key string) []object { return member[[]object](o, key) }
