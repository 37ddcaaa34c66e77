package actions

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

func update() flow.Action {
	return flow.Action{Name: "update", Shape: flow.TakesFields, Outward: true, Do: updateFile, Fields: []flow.Declaration{
		{Name: "path", Type: flow.String, Description: "A JSON file that holds an object. It is created if need be."},
		{Name: "keys", Type: flow.String, Description: "The keys to set: a placeholder that gives a map."},
	}}
}

// updateFile edits in place, since the file may be shared with another tool or kept in git.
func updateFile(actor flow.Actor, args map[string]any) error {
	path := dynamic.Text(args["path"])
	if path == "" {
		return errors.New("the path is empty")
	}
	wanted, err := hujson.Parse([]byte(dynamic.Text(args["keys"])))
	keys, isObject := wanted.Value.(*hujson.Object)
	if err != nil || !isObject {
		return fmt.Errorf("keys must be a map, not %s", dynamic.Brief(args["keys"]))
	}
	saved, err := actor.World().ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	content := text.Decode(saved)
	if strings.TrimSpace(content) == "" {
		content = "{\n}\n"
	}
	file, err := hujson.Parse([]byte(content))
	if err != nil {
		return fmt.Errorf("%s is not valid JSON: %s", path, strings.TrimPrefix(err.Error(), "hujson: "))
	}
	object, isObject := file.Value.(*hujson.Object)
	if !isObject {
		return fmt.Errorf("%s must hold a JSON object", path)
	}
	if err := setKeys(object, keys); err != nil {
		return err
	}
	if edited := file.String(); edited != text.Decode(saved) {
		return actor.World().WriteFile(path, text.SaveLike(saved, edited))
	}
	return nil
}

// setKeys merges objects at any depth, and replaces every other value.
func setKeys(object, keys *hujson.Object) error {
	for _, key := range keys.Members {
		at := slices.IndexFunc(object.Members, func(m hujson.ObjectMember) bool { return nameOf(m) == nameOf(key) })
		if at < 0 {
			at = len(object.Members)
			key.Name.BeforeExtra = spaceForNext(object)
			object.Members = append(object.Members, hujson.ObjectMember{Name: key.Name, Value: hujson.Value{BeforeExtra: []byte(" ")}})
		}
		member := &object.Members[at]
		inner, wasObject := member.Value.Value.(*hujson.Object)
		innerKeys, isObject := key.Value.Value.(*hujson.Object)
		margin, ownLine := marginOf(member.Name.BeforeExtra)
		if isObject && !wasObject && !ownLine {
			inner, wasObject = &hujson.Object{}, true
			member.Value.Value = inner
		}
		if wasObject && isObject {
			if err := setKeys(inner, innerKeys); err != nil {
				return err
			}
			continue
		}
		value := bytes.NewBuffer(hujson.Value{Value: key.Value.Value}.Pack())
		if ownLine {
			flat := value.Bytes()
			value = new(bytes.Buffer)
			if err := json.Indent(value, flat, margin, "  "); err != nil {
				return err
			}
		}
		member.Value.Value = hujson.Literal(value.Bytes())
	}
	return nil
}

func nameOf(member hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal)
	return name.String()
}

// spaceForNext sets a new key as the last one is set: on a line of its own, or beside it.
func spaceForNext(object *hujson.Object) []byte {
	if last := len(object.Members) - 1; last >= 0 {
		if margin, ownLine := marginOf(object.Members[last].Name.BeforeExtra); ownLine {
			return []byte("\n" + margin)
		}
		return []byte(" ")
	}
	if margin, ownLine := marginOf(object.AfterExtra); ownLine {
		return []byte("\n" + margin + "  ")
	}
	return nil
}

func marginOf(space []byte) (margin string, ownLine bool) {
	at := bytes.LastIndexByte(space, '\n')
	line := space[at+1:]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))]), at >= 0
}
