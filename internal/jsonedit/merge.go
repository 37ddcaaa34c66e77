package jsonedit

import (
	"errors"
	"slices"

	"github.com/tailscale/hujson"
)

// ErrNotObject is Merge's error for keys that are not a JSON object.
var ErrNotObject = errors.New("not a JSON object")

// Merge sets the members of an object, which is given as JSON. Objects are
// merged at any depth, and every other value is replaced.
func (d *Document) Merge(keys string) error {
	parsed, err := hujson.Parse([]byte(keys))
	object, isObject := parsed.Value.(*hujson.Object)
	if err != nil || !isObject {
		return ErrNotObject
	}
	return d.merge(object, nil)
}

func (d *Document) merge(keys *hujson.Object, above []string) error {
	for _, key := range keys.Members {
		path := append(slices.Clip(above), nameOf(key))
		inner, isObject := key.Value.Value.(*hujson.Object)
		var err error
		switch old := d.find(path); {
		case old == nil:
			err = d.Add(string(plain(&key.Value)), path...)
		case isObject && old.Value.Kind() == '{':
			err = d.merge(inner, path)
		default:
			err = d.replace(old, string(plain(&key.Value)), d.margin(above))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// replace keeps the comments and the space around the old value.
func (d *Document) replace(old *hujson.Value, compact, margin string) error {
	value, err := d.layOut(compact, margin)
	if err == nil {
		old.Value = value.Value
	}
	return err
}
