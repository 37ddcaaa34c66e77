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
	// bytesPerItem is how much text counts as one item.
	bytesPerItem = 64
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

func tooLarge() error {
	return fmt.Errorf("it builds more than the limit of %d items and characters", maxBuilt)
}

// small stands before the functions that write a value out in full.
func small(args ...any) (any, error) {
	if roomAfter(args[0], maxBuilt) < 0 {
		return nil, tooLarge()
	}
	return args[0], nil
}

// roomAfter takes a value's size, as it would be written out, from room, and
// stops once that is negative. A list can hold another many times over at no cost.
func roomAfter(value any, room int) int {
	if room < 0 {
		return room
	}
	switch value := value.(type) {
	case string:
		room -= len(value) / bytesPerItem
	case []string:
		room -= len(value)
	case []int:
		room -= len(value)
	case []any:
		for i := 0; i < len(value) && room >= 0; i++ {
			room = roomAfter(value[i], room)
		}
	case [][2]any: // from toPairs
		for i := 0; i < len(value) && room >= 0; i++ {
			room = roomAfter(value[i][1], room)
		}
	case map[any][]any: // from groupBy
		for _, group := range value {
			room = roomAfter(group, room)
		}
	case map[any]any: // from fromPairs
		for _, field := range value {
			room = roomAfter(field, room)
		}
	case map[string]any:
		for _, field := range value {
			if room = roomAfter(field, room); room < 0 {
				break
			}
		}
	}
	return room - 1
}

// distinct stands in for expr's uniq, which compares each item with each
// unless they are texts.
func distinct(args ...any) (any, error) {
	if args[0] == nil {
		return nil, dynamic.ErrAbsent
	}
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
