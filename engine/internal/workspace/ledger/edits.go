package ledger

import "slices"

// Edits are what calls did by name to one file, oldest first.
type Edits []*Edit

// EditsOf leaves out the calls that named a file and did not change it.
func (p Period) EditsOf(name string) Edits {
	var edits Edits
	for _, step := range p.steps[name] {
		if step.edit != nil && step.edit.After != step.ID {
			edits = append(edits, step.edit)
		}
	}
	return edits
}

// Names reports whether a call named a file, whatever came of it.
func (p Period) Names(name string) bool {
	return slices.ContainsFunc(p.steps[name], func(s step) bool { return s.edit != nil })
}

// net adds up the edits, line by line.
func (e Edits) net() []lineChange {
	var sums []lineChange
	at := map[string]int{}
	for _, edit := range e {
		for _, change := range edit.lines {
			if i, seen := at[change.hash]; seen {
				sums[i].added += change.added
			} else {
				at[change.hash], sums = len(sums), append(sums, change)
			}
		}
	}
	return sums
}

// Remain reports whether a file still has any of what the edits did.
func (e Edits) Remain(now File) bool {
	if len(e) == 0 {
		return false
	}
	first, last := e[0], e[len(e)-1]
	alone := true
	for i, edit := range e[1:] {
		alone = alone && edit.Before.ID == e[i].After
	}
	net := e.net()
	switch {
	case alone && now.ID == last.After:
		return last.After != first.Before.ID
	case len(net) == 0:
		return now.ID == last.After || first.Before.ID == UnknownID
	case now.ID == "":
		return last.After == ""
	}
	return anyRemains(net, now)
}

func anyRemains(lines []lineChange, now File) bool {
	counts := now.lines.counts()
	return slices.ContainsFunc(lines, func(line lineChange) bool { return (counts[line.hash]-line.before)*line.added > 0 })
}

// AddLines reports whether the edits, taken together, put a line in the file.
func (e Edits) AddLines() bool {
	return slices.ContainsFunc(e.net(), func(line lineChange) bool { return line.added > 0 })
}

// AreIn reports whether a commit's text of a file has all that remains of the edits.
func (e Edits) AreIn(committed []byte, now File) bool {
	net := slices.DeleteFunc(e.net(), func(line lineChange) bool { return line.added == 0 })
	if len(net) == 0 {
		return len(e) > 0 && contentID(committed) == e[len(e)-1].After
	}
	there, here := hashLines(committed).counts(), now.lines.counts()
	return !slices.ContainsFunc(net, func(line lineChange) bool { return (here[line.hash]-there[line.hash])*line.added > 0 })
}

// OwnLines gives a test for whether calls added a line to a file (1) or removed
// it (-1). It is nil unless others changed the file too, and the record has
// every line that the calls changed.
func OwnLines(edits Edits, origin Origin) func(text string, direction int) bool {
	if !origin.Others || origin.Script != nil && !origin.Compared || len(edits.net())+len(origin.lines) == 0 {
		return nil
	}
	changed := map[string]int{}
	for _, change := range slices.Concat(edits.net(), origin.lines) {
		changed[change.hash] += change.added
	}
	return func(text string, direction int) bool {
		hash := string(hashLines([]byte(text)))
		if changed[hash]*direction <= 0 {
			return hash == ""
		}
		changed[hash] -= direction
		return true
	}
}
