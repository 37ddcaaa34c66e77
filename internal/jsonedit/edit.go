package jsonedit

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Append adds an element to the array at a path, making what is missing of the
// path. The element is compact JSON.
func (d *Document) Append(element string, path ...string) error {
	array := d.find(path)
	if array == nil {
		return d.Add("["+element+"]", path...)
	}
	if array.Value.Kind() != '[' {
		return d.wrongKind(array, strings.Join(path, "."), "an array")
	}
	return d.insert(path, "", element)
}

// Add makes the member at a path, which must be missing, and any objects that
// lead to it. The value is compact JSON.
func (d *Document) Add(value string, path ...string) error {
	above, name := path[:len(path)-1], path[len(path)-1]
	object := d.find(above)
	if object == nil {
		return d.Add("{"+string(hujson.String(name))+":"+value+"}", above...)
	}
	if object.Value.Kind() != '{' {
		return d.wrongKind(object, strings.Join(above, "."), "an object")
	}
	return d.insert(above, name, value)
}

// items is an object or an array, seen as a row of items.
type items struct {
	// leads hold what stands before each item, and values its value.
	leads  []*hujson.Extra
	values []*hujson.Value
	// closing stands before the closing bracket.
	closing *hujson.Extra
}

func itemsOf(container *hujson.Value) items {
	var row items
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			row.leads = append(row.leads, &c.Members[i].Name.BeforeExtra)
			row.values = append(row.values, &c.Members[i].Value)
		}
		row.closing = &c.AfterExtra
	case *hujson.Array:
		for i := range c.Elements {
			row.leads = append(row.leads, &c.Elements[i].BeforeExtra)
			row.values = append(row.values, &c.Elements[i])
		}
		row.closing = &c.AfterExtra
	}
	return row
}

// margin is the line break and indentation before the last item of the
// container at a path, or "" if its items share a line.
func (d *Document) margin(path []string) string {
	row := itemsOf(d.find(path))
	if len(row.leads) > 0 {
		_, margin := splitLastLine(*row.leads[len(row.leads)-1])
		return margin
	}
	if len(path) == 0 {
		return d.newline + d.indent
	}
	if outer := d.margin(path[:len(path)-1]); outer != "" {
		return outer + d.indent
	}
	return ""
}

// insert puts an item last in a container, laid out like its neighbours.
func (d *Document) insert(path []string, name, compact string) error {
	container, margin := d.find(path), d.margin(path)
	row := itemsOf(container)
	value, err := d.layOut(compact, margin)
	if err != nil {
		return err
	}
	// A container that was parsed has an offset; one that was not is ours.
	if len(row.values) == 0 && container.EndOffset > 0 {
		d.Blanks[strings.Join(path, "/")] = strings.ReplaceAll(string(*row.closing), "\r\n", "\n")
	}
	lead := margin
	switch comments, closing := splitLastLine(*row.closing); {
	case margin != "" && len(row.values) == 0:
		lead, *row.closing = strings.TrimRight(comments, " ")+margin, hujson.Extra(strings.TrimSuffix(margin, d.indent))
	case margin != "" && closing != "":
		// A comment after the last item stays with it.
		lead, *row.closing = comments+margin, hujson.Extra(closing)
	case margin == "" && len(row.values) > 0 && d.isSpaced():
		lead = " "
	}
	if last := len(row.values) - 1; last >= 0 && row.values[last].AfterExtra != nil {
		value.AfterExtra = hujson.Extra{} // It keeps the trailing comma.
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		if lead != "" {
			value.BeforeExtra = hujson.Extra(" ")
		}
		key := hujson.Value{BeforeExtra: hujson.Extra(lead), Value: hujson.String(name)}
		c.Members = append(c.Members, hujson.ObjectMember{Name: key, Value: value})
	case *hujson.Array:
		value.BeforeExtra = hujson.Extra(lead)
		c.Elements = append(c.Elements, value)
	}
	return nil
}

// isSpaced reports whether the file has a space after its colons.
func (d *Document) isSpaced() bool { return bytes.Contains(d.root.Pack(), []byte(`": `)) }

func (d *Document) layOut(compact, margin string) (hujson.Value, error) {
	if margin == "" && !d.isSpaced() {
		return hujson.Parse([]byte(compact))
	}
	indent, breaks := d.indent, strings.NewReplacer("\n", d.newline)
	if margin == "" {
		indent, breaks = "", strings.NewReplacer(",\n", ", ", "\n", "")
	}
	var laid bytes.Buffer
	if err := json.Indent(&laid, []byte(compact), indentOf(margin), indent); err != nil {
		return hujson.Value{}, err
	}
	return hujson.Parse([]byte(breaks.Replace(laid.String())))
}

// Drop takes the elements that match out of the array at a path, and counts
// them. An element can also be an object whose member `within` is an array:
// matches are taken out of that, and the element goes with the last of them.
func (d *Document) Drop(match func(json.RawMessage) bool, within string, path ...string) int {
	array := d.find(path)
	if array == nil {
		return 0
	}
	dropped := drop(array, match, within)
	if dropped > 0 {
		d.tidy(path)
	}
	return dropped
}

func drop(value *hujson.Value, match func(json.RawMessage) bool, within string) int {
	array, ok := value.Value.(*hujson.Array)
	if !ok {
		return 0
	}
	dropped := 0
	for i := len(array.Elements) - 1; i >= 0; i-- {
		element := &array.Elements[i]
		if match(plain(element)) {
			dropped++
			remove(value, i)
		} else if group, ok := element.Value.(*hujson.Object); ok && indexOf(group, within) >= 0 {
			inner := &group.Members[indexOf(group, within)].Value
			n := drop(inner, match, "")
			if dropped += n; n > 0 && len(itemsOf(inner).values) == 0 {
				remove(value, i)
			}
		}
	}
	return dropped
}

// Delete takes out the member at a path, if it is there.
func (d *Document) Delete(path ...string) {
	if d.find(path) == nil {
		return
	}
	above := path[:len(path)-1]
	container := d.find(above)
	if object, ok := container.Value.(*hujson.Object); ok {
		remove(container, indexOf(object, path[len(path)-1]))
		d.tidy(above)
	}
}

// tidy restores or deletes a container that has just been emptied.
func (d *Document) tidy(path []string) {
	row := itemsOf(d.find(path))
	if len(row.values) > 0 {
		return
	}
	left := strings.Fields(string(*row.closing))
	if blank, kept := d.Blanks[strings.Join(path, "/")]; kept {
		if slices.Equal(left, strings.Fields(blank)) {
			*row.closing = hujson.Extra(strings.ReplaceAll(blank, "\n", d.newline))
		}
	} else if len(left) == 0 && len(path) > 0 {
		d.Delete(path...)
	}
}

// remove takes out one item, and leaves the comments before it to the next.
func remove(container *hujson.Value, i int) {
	row := itemsOf(container)
	last := i == len(row.values)-1
	next := row.closing
	if !last {
		next = row.leads[i+1]
	}
	comments, margin := splitLastLine(*row.leads[i])
	switch {
	case margin == "":
		comments = strings.TrimRight(comments, " ")
	case strings.TrimSpace(comments) != "" && !bytes.HasPrefix(bytes.TrimLeft(*next, "\r"), []byte("\n")):
		comments += margin // It may end a line comment.
	}
	*next = hujson.Extra(comments + string(*next))
	if last && i > 0 {
		// What is after the last value, even nothing, means a trailing comma.
		before := row.values[i-1]
		if row.values[i].AfterExtra == nil {
			*next, before.AfterExtra = slices.Concat(before.AfterExtra, *next), nil
		} else if before.AfterExtra == nil {
			before.AfterExtra = hujson.Extra{}
		}
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		c.Members = slices.Delete(c.Members, i, i+1)
	case *hujson.Array:
		c.Elements = slices.Delete(c.Elements, i, i+1)
	}
}
