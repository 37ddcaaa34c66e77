package actions

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/jsonedit"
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
	saved, err := actor.World().ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	content := text.Decode(saved)
	file, err := jsonedit.Parse(content)
	if err == nil {
		err = file.Merge(dynamic.Text(args["keys"]))
	}
	switch {
	case errors.Is(err, jsonedit.ErrNotObject):
		return fmt.Errorf("keys must be a map, not %s", dynamic.Brief(args["keys"]))
	case err != nil:
		return fmt.Errorf("%s:%w; update needs a JSON object", path, err)
	case file.String() == content:
		return nil
	}
	return actor.World().WriteFile(path, text.SaveLike(saved, file.String()))
}
