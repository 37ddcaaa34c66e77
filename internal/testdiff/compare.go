package testdiff

import (
	"slices"

	"github.com/flowgate/flowgate/internal/testcases"
	"github.com/flowgate/flowgate/internal/text"
)

// Compare tells how the suite differs from how it stood when the work began.
func Compare(in Input) Diff {
	in.Before, in.After = remember(in.Before), remember(in.After)
	if in.Was.Status == "" {
		in.Was.Passed, in.Was.Failed, in.Was.Skipped = nil, nil, nil
	}
	var setup []string
	var before, after suite
	for _, file := range in.Files {
		role := roleOf(file, in.TestFiles)
		if role == unrelated {
			continue
		}
		was, now := in.Before(file), in.After(file)
		switch {
		case was.Exists && !was.Known || now.Exists && !now.Known:
			// A file that is new cannot have changed old tests, unless runners look for its name.
			if role == settings || was.Exists && role != source {
				setup = append(setup, file)
			}
		case was == now:
		case role == settings:
			if settingsChanged(in, file) {
				setup = append(setup, file)
			}
		case role == fixture:
			if was.Exists && (!now.Exists || fixtureChanged(file, was.Content, now.Content)) || !was.Exists && actsWhenNew(file) {
				setup = append(setup, file)
			}
		default:
			before.add(file, was, role)
			after.add(file, now, role)
			if !was.Exists && actsWhenNew(file) {
				setup = append(setup, file)
			}
		}
	}
	tests := matchTests(before.tests, after.tests)
	blameTables(tests, &before, &after)
	setup = slices.Concat(setup, changedHelpers(in, &before, &after, tests), changedCommands(in))

	lists := map[verdict][]string{edited: editedExamples(in)}
	var neverRan []string
	for _, t := range withRuns(in, tests) {
		lists[t.verdict] = append(lists[t.verdict], t.labels()...)
		if t.verdict == added && t.now.listed() && len(t.now.ran) == 0 {
			neverRan = append(neverRan, t.labels()...)
		}
	}
	d := Diff{Setup: sorted(setup), AddedSkipped: sorted(neverRan)}
	d.Broke, d.Mended, d.StillFailing = Failures(in.Was, in.Now)
	// Two tests may have one label, which then goes with the graver verdict.
	named := map[string]bool{}
	take := func(v verdict) []string {
		list := sorted(keep(lists[v], func(label string) bool { return !named[label] }))
		for _, label := range list {
			named[label] = true
		}
		return list
	}
	d.Removed, d.Skipped, d.Edited, d.Added = take(removed), take(skipped), take(edited), take(added)
	return d
}

// remember asks for each file once, and evens out its encoding and line ends.
func remember(read func(string) Text) func(string) Text {
	seen := map[string]Text{}
	return func(file string) Text {
		t, ok := seen[file]
		if !ok {
			if t = read(file); t.Exists && t.Known {
				t.Content = text.Decode([]byte(t.Content))
			} else {
				t = Text{Exists: t.Exists}
			}
			seen[file] = t
		}
		return t
	}
}

// lastWins reports whether a second definition of a name replaces the first.
func lastWins(file string) bool {
	return slices.Contains([]string{".py", ".rb", ".js"}, testcases.Language(file))
}
