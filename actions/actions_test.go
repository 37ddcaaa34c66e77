package actions

import (
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
)

// stage is an Actor whose World has one file, or none while that is empty.
type stage struct {
	flow.Actor
	disk
	heard []string
}

type disk struct {
	world.World
	file string
}

func (s *stage) World() world.World { return &s.disk }
func (s *stage) Say(text string)    { s.heard = append(s.heard, "agent: "+text) }
func (s *stage) Notify(text string) { s.heard = append(s.heard, "person: "+text) }

func (s *stage) Set(name string, value any) error {
	s.heard = append(s.heard, fmt.Sprint(name, "=", value))
	return nil
}

func (d *disk) ReadFile(string) ([]byte, error) {
	if d.file == "" {
		return nil, fs.ErrNotExist
	}
	return []byte(d.file), nil
}

func (d *disk) WriteFile(_ string, data []byte) error {
	d.file = string(data)
	return nil
}

func (d *disk) Run(line string) (world.CommandResult, error) {
	if line == "true" {
		return world.CommandResult{OK: true}, nil
	}
	return world.CommandResult{Code: 3, Tail: "no such remote\n"}, nil
}

func (s *stage) do(name string, given map[string]any) error {
	action := (&flow.Library{Actions: All()}).Action(name)
	args := map[string]any{}
	for _, field := range action.Fields {
		args[field.Name] = field.Default.Data
	}
	maps.Copy(args, given)
	return action.Do(s, args)
}

func TestActions(t *testing.T) {
	type args = map[string]any
	const list = "- [ ] a, b\n- [ ] c\n"
	for _, c := range []struct {
		action       string
		args         args
		before, want string // want is the file, what was heard, or the error
	}{
		{"set", args{"b": 2, "a": "x"}, "", "a=x b=2"},
		{"say", args{"": 3}, "", "agent: 3"},
		{"notify", args{"": "hi"}, "", "person: hi"},
		{"run", args{"": "true"}, "", ""},
		{"run", args{"": "git push"}, "", "`git push` exited with code 3\n  no such remote"},
		{"write", args{"path": "f", "text": "new"}, "old", "new"},
		{"write", args{"path": "", "text": "new"}, "", "the path is empty"},
		{"write", args{"path": "f", "text": "b\n", "append": true}, "", "b\n"},
		{"write", args{"path": "f", "text": "c\n", "append": true}, "a\r\nb", "a\r\nb\r\nc\r\n"},
		{"write", args{"path": "f", "text": "b", "append": true}, "\xff\xfea\x00\n\x00", "\xff\xfea\x00\n\x00b\x00"},
		{"update", args{"path": "f", "keys": `{"a":"<b>","c":{"d":1}}`}, "", "{\n  \"a\": \"<b>\",\n  \"c\": {\n    \"d\": 1\n  }\n}\n"},
		{
			"update", args{"path": "f", "keys": `{"a":2,"n":[],"z":{"y":true}}`},
			"\ufeff{\r\n\t\"z\": {\"x\": 12345678901234567890},\r\n\t\"a\":1\r\n}",
			"\ufeff{\r\n\t\"z\": {\"x\": 12345678901234567890, \"y\": true},\r\n\t\"a\":2,\r\n\t\"n\": []\r\n}",
		},
		{"update", args{"path": "f", "keys": `{"a":1}`}, "[]", "f:1:1: the file must be an object; update needs a JSON object"},
		{"update", args{"path": "f", "keys": `{"a":3}`}, `{"a":1,"a":2}`, `{"a":1,"a":3}`},
		{"update", args{"path": "f", "keys": `{"a":{"c":2}}`}, `{"a":{"b":1},"a":{}}`, `{"a":{"b":1},"a":{"c":2}}`},
		{"update", args{"path": "f", "keys": `{"a":2}`}, `{"a": 1} // mine`, `{"a": 2} // mine`},
		{"update", args{"path": "f", "keys": `{"b":2}`}, "{\n  \"a\": 1 // one\n}\n// end", "{\n  \"a\": 1, // one\n  \"b\": 2\n}\n// end"},
		{"update", args{"path": "f", "keys": `{"a":{"<b>":[1]}}`}, "{\n\t\"a\": /* was */ 1,\n}", "{\n\t\"a\": /* was */ {\n\t\t\"<b>\": [\n\t\t\t1\n\t\t]\n\t},\n}"},
		{"update", args{"path": "f", "keys": `{"a":1}`}, "{\n oops}", "f:2:2: invalid literal: oops; update needs a JSON object"},
		{"update", args{"path": "f", "keys": "a"}, "{}", `keys must be a map, not "a"`},
		{"mark", args{"path": "f", "item": "a, b", "as": "done"}, list, "- [x] a, b\n- [ ] c\n"},
		{"mark", args{"path": "f", "items": []any{"c", "a, b"}, "as": "done"}, list, "- [x] a, b\n- [x] c\n"},
		{"mark", args{"path": "f", "items": []any{}, "as": "done"}, list, list},
		{"mark", args{"path": "f", "items": []any{}, "as": "done"}, "", ""},
		{"mark", args{"path": "f", "item": "status", "as": "accepted"}, "# A draft\r\n**Status**: draft (v2)\r\n", "# A draft\r\n**Status**: accepted (v2)\r\n"},
		{"mark", args{"path": "f", "item": "", "as": "done"}, list, "no item is named: give item or items"},
		{"mark", args{"path": "f", "item": "c", "as": "done"}, "", "f does not exist"},
	} {
		s := &stage{disk: disk{file: c.before}}
		err := s.do(c.action, c.args)
		got := s.file + strings.Join(s.heard, " ")
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s %v: got %q, want %q", c.action, c.args, got, c.want)
		}
	}
}
