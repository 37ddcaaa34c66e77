package eval

import (
	"fmt"
	"reflect"
	"time"

	"github.com/flowgate/flowgate/internal/dynamic"
)

const (
	// maxTurns bounds the loops between two actions. Counting turns gives the
	// same answer on every machine.
	maxTurns = 2_000_000
	// maxLoopTime stops loops whose turns are few but each search a long list or text.
	maxLoopTime = 3 * time.Second
	// maxBuilt bounds the ranges, lists and texts that one expression makes.
	maxBuilt = 4_000_000
)

func (e *Env) countTurn(value any) (any, error) {
	switch e.turns++; {
	case e.turns > maxTurns:
		return nil, fmt.Errorf("it loops more than the limit of %d times", maxTurns)
	case e.deadline.IsZero():
		e.deadline = time.Now().Add(maxLoopTime)
	case time.Until(e.deadline) < 0:
		return nil, fmt.Errorf("it loops for longer than the limit of %v; without() compares long lists quickly", maxLoopTime)
	}
	return value, nil
}

// distinct stands in for expr's uniq, which compares each item with each
// unless they are texts.
func distinct(args ...any) (any, error) {
	list := reflect.ValueOf(args[0])
	if list.Kind() != reflect.Slice {
		return nil, fmt.Errorf("uniq takes a list, not %s", dynamic.Brief(args[0]))
	}
	type encoded string
	items, seen := []any{}, map[any]bool{}
	for i := range list.Len() {
		item := list.Index(i).Interface()
		key := dynamic.Plain(item)
		switch key.(type) {
		case []any, map[string]any:
			key = encoded(dynamic.JSON(key))
		}
		if !seen[key] {
			seen[key], items = true, append(items, item)
		}
	}
	return items, nil
}
