package engine

import (
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// Vars are stored with every step, so a large set is kept apart by the World,
// and its var holds only a map with the key.
const (
	mostInlineItems = 16
	keptField       = "kept"
)

// stored gives the form in which a frame holds a value of a declared type.
func (e *evaluator) stored(declared flow.Declaration, value any) (any, error) {
	if declared.Type == flow.Set {
		if _, isKept := keyOfSet(value); isKept {
			return value, nil
		}
	}
	converted, err := declared.Convert(value)
	if items, _ := converted.([]any); err != nil || declared.Type != flow.Set || len(items) <= mostInlineItems {
		return converted, err
	}
	key, err := e.world.Keep(dynamic.Texts(converted))
	return map[string]any{keptField: key}, err
}

func keyOfSet(value any) (key string, isKept bool) {
	fields, _ := value.(map[string]any)
	key, isKept = fields[keptField].(string)
	return key, isKept
}

// loaded gives a var as expressions see it.
func (e *evaluator) loaded(value any) (any, error) {
	key, isKept := keyOfSet(value)
	if !isKept {
		return value, nil
	}
	items, err := e.world.Kept(key)
	return dynamic.Plain(items), err
}

// withSets gives a frame's vars with every set read back.
func (e *evaluator) withSets(vars map[string]any) (map[string]any, error) {
	for name, value := range vars {
		if _, isKept := keyOfSet(value); isKept {
			items, err := e.loaded(value)
			if err != nil {
				return nil, err
			}
			vars = with(vars, name, items)
		}
	}
	return vars, nil
}

// unreadSets gives a way to read each kept set, for the expression that names it.
func (e *evaluator) unreadSets(vars map[string]any) map[string]func() (any, error) {
	var unread map[string]func() (any, error)
	for name, value := range vars {
		if _, isKept := keyOfSet(value); isKept {
			unread = with(unread, name, func() (any, error) { return e.loaded(value) })
		}
	}
	return unread
}
