package actions

import (
	"errors"
	"io/fs"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

func write() flow.Action {
	return flow.Action{Name: "write", Shape: flow.TakesFields, Outward: true, Do: writeFile, Fields: []flow.Declaration{
		{Name: "path", Type: flow.String, Description: "The file, inside the project. Its folders are created."},
		{Name: "text", Type: flow.String, Description: "What to write."},
		{Name: "append", Type: flow.Bool, Default: flow.Value{Data: false}, Description: "Add the text, on a new line, to what is there."},
	}}
}

func writeFile(actor flow.Actor, args map[string]any) error {
	path, content := dynamic.Text(args["path"]), dynamic.Text(args["text"])
	if path == "" {
		return errors.New("the path is empty")
	}
	if args["append"] != true {
		return actor.World().WriteFile(path, []byte(content))
	}
	saved, err := actor.World().ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return actor.World().WriteFile(path, text.AppendLines(saved, content))
}
