package testdiff

import (
	"path"
	"strings"

	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/testcases"
)

// Compare tells how the suite differs from how it stood when the work began.
func Compare(in Input) Diff {
	type test struct{ file, name, digest string }
	var d Diff
	var gone, came []test
	read := func(file string, text Text) (tests []test) {
		for _, entry := range testcases.FinderFor(file)(text.Content) {
			at := strings.LastIndex(entry, "@")
			tests = append(tests, test{file, entry[:at], entry[at:]})
		}
		return tests
	}
	for _, file := range in.Files {
		if !WorthKeeping(file, in.TestFiles) {
			continue
		}
		if before := in.Before(file); testcases.FinderFor(file) != nil && (before.Known || !before.Exists) {
			gone, came = append(gone, read(file, before)...), append(came, read(file, in.After(file))...)
		} else if before.Exists {
			d.Setup = append(d.Setup, file)
		}
	}
	label := func(t test) string { return t.name + " (" + t.file + ")" }
	gone, came = pair(gone, came, func(t test) string { return t.name + t.digest }, func(_, _ test) {})
	gone, came = pair(gone, came, label, func(_, t test) { d.Edited = append(d.Edited, label(t)) })
	for _, t := range gone {
		d.Removed = append(d.Removed, label(t))
	}
	for _, t := range came {
		d.Added = append(d.Added, label(t))
	}
	ran := setOf(in.Was.Passed, in.Was.Failed)
	d.Skipped = sorted(keep(in.Now.Skipped, func(id string) bool { return ran[id] }))
	d.Added, d.Edited, d.Removed, d.Setup = sorted(d.Added), sorted(d.Edited), sorted(d.Removed), sorted(d.Setup)
	d.Broke, d.Mended, d.StillFailing = Failures(in.Was, in.Now)
	return d
}

// WorthKeeping reports, by name alone, whether Compare may want a file's earlier text.
func WorthKeeping(name string, testFiles []string) bool {
	return glob.MatchAny(testFiles, name) || path.Ext(name) == ".rs"
}
