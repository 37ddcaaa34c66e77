package testdiff

import (
	"path"
	"slices"
)

// excuses tells whether someone else's change can be why an id came, went or is skipped.
type excuses struct {
	// all says that they changed how every test runs.
	all    bool
	places map[string]bool
}

func newExcuses(in Input) excuses {
	e := excuses{places: map[string]bool{}}
	if len(in.Others) == 0 {
		return e
	}
	behind := reach(in.Commands, in.After, in.TestFiles)
	for _, file := range in.Others {
		role := roleOf(file, in.TestFiles)
		switch {
		case role == source, role == testCode && collected(file):
			for _, place := range placesOf(file) {
				e.places[place] = true
			}
			if isGo(file) && path.Dir(file) != "." && in.After(path.Join(path.Dir(file), "go.mod")).Exists {
				e.places["go ."] = true
			}
		case role != unrelated, behind[file] != nil:
			e.all = true
		}
	}
	if e.places["go ."] {
		// The root's package is named like its module, and its id is the shortest.
		root := ""
		for _, text := range slices.Concat(in.Was.Passed, in.Was.Failed, in.Now.Passed, in.Now.Failed) {
			if i := parseID(text); i.inGo && (root == "" || len(i.place) < len(root)) {
				root = i.place
			}
		}
		delete(e.places, "go .")
		e.places[placesIn(id{place: root, inGo: true})[0]] = true
	}
	return e
}

func (e excuses) explain(i id) bool {
	return e.all || slices.ContainsFunc(placesIn(i), func(place string) bool { return e.places[place] })
}
