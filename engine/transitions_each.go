package engine

import (
	"fmt"
	"maps"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// maxItems ends a list that grows for ever while its flows wait for nobody.
const maxItems = 1000

// nextItem runs the flow of the state at depth for the first item that has not
// had its turn. The list is read anew, since the work may have added to it.
// Vars are those of the flow that ran last.
func (t *transitions) nextItem(depth int, vars map[string]any) error {
	state := t.stateAt(depth)
	list, err := t.listAt(depth)
	if err != nil {
		return fmt.Errorf("%s: cannot evaluate each: %w", state.Each.Pos, err)
	}
	t.run.Frames[depth].Loop.relist(list.keys)
	passed := map[string]int{}
	for i, key := range list.keys {
		loop := &t.run.Frames[depth].Loop
		if passed[key]++; passed[key] <= loop.Taken[key] {
			continue
		}
		if t.items >= maxItems {
			return fmt.Errorf("%s: the list goes on after the limit of %d items in one step", state.Each.Pos, maxItems)
		}
		loop.Item = list.items[i]
		loop.Taken[key]++
		// Each item's flow has the limit on moves, and its `always`, to itself.
		t.items, t.moved = t.items+1, 0
		maps.DeleteFunc(t.settled, func(id TransitionID, _ bool) bool { return id.Flow == state.Flow })
		t.forget()
		if started, err := t.startNested(depth); started || err != nil {
			return err
		}
		t.items--
	}
	if t.run.Frames[depth].Loop.Partial {
		return t.raiseEnd(depth, flow.Partial, vars)
	}
	return t.raiseEnd(depth, flow.Pass, vars)
}

// itemList is the list of the state at a depth, as it was after a number of outward actions.
type itemList struct {
	depth, actions int
	items          []any
	keys           []string
}

// listAt does not read the list again after an item that waited for nobody and
// changed no file, which would take a long list quadratic time.
func (t *transitions) listAt(depth int) (*itemList, error) {
	begun := t.run.Frames[depth].Loop.Taken != nil
	if last := t.list; begun && last != nil && last.depth == depth && last.actions == len(t.actions) {
		return last, nil
	}
	t.forget()
	items, err := t.scopeAt(depth).env.Items(t.stateAt(depth).Each.Text)
	if err != nil {
		return nil, err
	}
	t.list = &itemList{depth: depth, actions: len(t.actions), items: items}
	for _, item := range items {
		t.list.keys = append(t.list.keys, itemKey(item))
	}
	return t.list, nil
}

// relist gives the loop new maps that fit the list as it is now. Where several
// items have one key, those that have left the list are taken to be the ones
// that had their turn, as with the open items of a checklist.
func (l *Loop) relist(keys []string) {
	listed := map[string]int{}
	for _, key := range keys {
		listed[key]++
	}
	taken := map[string]int{}
	for key, count := range l.Taken {
		if count -= max(0, max(l.Repeated[key], 1)-listed[key]); count > 0 {
			taken[key] = count
		}
	}
	maps.DeleteFunc(listed, func(_ string, count int) bool { return count == 1 })
	l.Taken, l.Repeated = taken, listed
}

// itemKey is what stays the same while an item is worked on, ticked or moved to
// another line: the first of a few fields that it has, within its file.
func itemKey(item any) string {
	if fields, isMap := item.(map[string]any); isMap {
		item = without(fields, "line")
		for _, name := range []string{"id", "text", "name", "title"} {
			if dynamic.Text(fields[name]) != "" {
				item = []any{fields["file"], fields[name]}
				break
			}
		}
	}
	return fmt.Sprintf("%016x", longDigest(dynamic.JSON(item)))
}
