package eval

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// readVars reads the unread vars that an expression may use. The frame's own
// map is left as it is.
func (e *Env) readVars(source string) error {
	if len(e.unread) == 0 || !strings.Contains(source, "vars") {
		return nil
	}
	whole := strings.Count(source, "vars") > strings.Count(source, "vars.")
	only, isOne := names.VarOf(source)
	for name, read := range e.unread {
		if isOne && name != only || !whole && !strings.Contains(source, name) {
			continue
		}
		value, err := read()
		if err != nil {
			return err
		}
		e.vars = maps.Clone(e.vars)
		e.vars[name], e.roots["vars"] = value, e.vars
		delete(e.unread, name)
	}
	return nil
}

// readInput decodes the tool's arguments for an expression that may use them.
func (e *Env) readInput(source string) {
	if len(e.rawInput) == 0 || !strings.Contains(source, "input") {
		return
	}
	var input map[string]any
	_ = json.Unmarshal(e.rawInput, &input) // Arguments that are no object have no fields.
	maps.Copy(e.input, dynamic.PlainMap(input))
	e.rawInput = nil
}

// Guards gives the value of each named guard that has been evaluated.
func (e *Env) Guards() map[string]bool {
	values := map[string]bool{}
	for name, known := range e.memo {
		held, isBool := known.value.(bool)
		if definition, _ := e.definitions(name); definition.IsGuard && isBool {
			values[name] = held
		}
	}
	return values
}
