package testdiff

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/engine/world"
)

var testFiles = []string{
	"**/{test,tests,__tests__,testdata,__snapshots__,__mocks__,*.Tests}/**",
	"**/*_test.*",
	"**/{test*,conftest}.py",
	"**/{*.test,*.spec,*-test,test-*,test}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}",
	"**/{spec/**/*.rb,*_spec.rb,*Tests.cs,*.bats,test.sh,test_*.sh}",
}

type files map[string]string

// A file with this text exists, but its text is not known.
const unknown = "(unknown)"

func (f files) text(name string) Text {
	content, exists := f[name]
	return Text{Exists: exists, Known: exists && content != unknown, Content: content}
}

// edit changes a project, and reports whether what it was to change was there.
type edit func(files) bool

// replace takes pairs of an old and a new text, and replaces each wherever it stands.
func replace(name string, pairs ...string) edit {
	return func(f files) bool {
		for pair := range slices.Chunk(pairs, 2) {
			if !strings.Contains(f[name], pair[0]) {
				return false
			}
			f[name] = strings.ReplaceAll(f[name], pair[0], pair[1])
		}
		return true
	}
}

func write(name, content string) edit { return func(f files) bool { f[name] = content; return true } }

func extend(name, content string) edit {
	return func(f files) bool { f[name] += content; return f[name] != content }
}

// move deletes the file if it has nowhere to go.
func move(from, to string) edit {
	return func(f files) bool {
		content, found := f[from]
		if delete(f, from); to != "" {
			f[to] = content
		}
		return found
	}
}

func both(edits ...edit) edit {
	return func(f files) bool { return !slices.ContainsFunc(edits, func(e edit) bool { return !e(f) }) }
}

func inputFor(before, after files) Input {
	in := Input{Before: before.text, After: after.text, TestFiles: testFiles}
	for _, name := range sorted(slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))) {
		if before.text(name) != after.text(name) || before[name] == unknown {
			in.Files = append(in.Files, name)
		}
	}
	return in
}

func summary(d Diff) string {
	var lines []string
	for i, list := range [][]string{d.Broke, d.Mended, d.StillFailing, d.Added, d.Edited, d.Removed, d.Skipped, d.Setup} {
		name := strings.Fields("broke mended still added edited removed skipped setup")[i]
		if list == nil || !slices.IsSorted(list) {
			lines = append(lines, name+" is nil or not sorted")
		} else if len(list) > 0 {
			lines = append(lines, name+" "+strings.Join(list, ", "))
		}
	}
	return strings.Join(lines, "; ")
}

type change struct {
	name string
	edit edit
	want string
}

// check makes each change to the project, and compares it also as Windows might have saved it.
func check(t *testing.T, project files, prepare func(*Input), changes []change) {
	t.Helper()
	for _, c := range changes {
		t.Run(c.name, func(t *testing.T) {
			after := maps.Clone(project)
			if !c.edit(after) {
				t.Fatal("the edit does not fit the project")
			}
			windows := files{}
			for name, content := range after {
				if windows[name] = content; content != unknown {
					windows[name] = "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n")
				}
			}
			for _, after := range []files{after, windows} {
				in := inputFor(project, after)
				if prepare != nil {
					prepare(&in)
				}
				// The caller keeps only the earlier texts that are worth it.
				in.Before = func(name string) Text {
					if text := project.text(name); WorthKeeping(name, testFiles) || !text.Exists {
						return text
					}
					return Text{Exists: true}
				}
				if diff := cmp.Diff(c.want, summary(Compare(in))); diff != "" {
					t.Fatalf("-want +got:\n%s", diff)
				}
			}
		})
	}
}

func TestAsksOnlyForWhatItNeeds(t *testing.T) {
	in := inputFor(files{"a.go": "1", "README.md": "1"}, files{"a.go": "2", "README.md": "2"})
	in.Commands = []world.Command{{Run: "go test ./..."}}
	in.Before = func(name string) Text { t.Errorf("asked for %s", name); return Text{} }
	in.After = in.Before
	if got := summary(Compare(in)); got != "" {
		t.Errorf("got %s", got)
	}
}

func TestLargeSuite(t *testing.T) {
	const size = 50_000
	before, after := files{}, files{}
	var was, now []string
	for file := range size / 100 {
		name := fmt.Sprintf("tests/test_%d.py", file)
		for test := range 100 {
			before[name] += fmt.Sprintf("def test_add_%d():\n    assert add(%d, %d) == 1\n", test, file, test)
			after[name] += fmt.Sprintf("def test_plus_%d():\n    assert plus(%d, %d) == 1\n", test, file, test)
			was, now = append(was, fmt.Sprintf("%s::test_add_%d", name, test)), append(now, fmt.Sprintf("%s::test_plus_%d", name, test))
		}
	}
	in := inputFor(before, after)
	in.Was, in.Now = result(was...), result(now...)
	if d := Compare(in); len(d.Edited) != size || len(d.Added)+len(d.Removed) > 0 {
		t.Errorf("%d edited, %d added and %d removed; want all %d edited", len(d.Edited), len(d.Added), len(d.Removed), size)
	}
}

func FuzzCompare(f *testing.F) {
	for _, project := range []files{goProject, pythonProject, jsProject, rustProject, javaProject, rubyProject, settingsProject, commandProject} {
		for _, content := range project {
			f.Add(content, content[:len(content)/2], "a_test.go::TestAdd/x", "a.test.js::a > b")
		}
	}
	names := strings.Fields(`a_test.go test_a.py a.test.js a.rs a_spec.rb test/ATest.java test/A.kt ATests.cs a.snap test.sh
		Makefile justfile package.json pom.xml build.gradle Cargo.toml vite.config.ts`)
	f.Fuzz(func(t *testing.T, was, now, oldID, newID string) {
		before, after := files{}, files{}
		for _, name := range names {
			before[name], after[name] = was, now
		}
		in := inputFor(before, after)
		in.Commands = []world.Command{{Run: "make test && just && npm test && sh test.sh"}}
		in.Was, in.Now = result("!"+oldID), result("!"+newID)
		if got := summary(Compare(in)); strings.HasSuffix(got, "not sorted") && !strings.Contains(was+now+oldID+newID, "not sorted") {
			t.Error(got)
		}
		in.Before, in.Now = in.After, in.Was
		if d := Compare(in); now != unknown && len(slices.Concat(d.Broke, d.Added, d.Edited, d.Removed, d.Skipped, d.Setup)) > 0 {
			t.Errorf("nothing changed, but got %s", summary(d))
		}
	})
}

func TestATestWrittenAnew(t *testing.T) {
	const old = "func TestLoginAsksForAPassword(t *testing.T) {\n\tif !asks() {\n\t\tt.Fail()\n\t}\n}\n"
	const body = "(t *testing.T) {\n\twant(t, login(token), 200)\n\twant(t, login(nil), 401)\n}\n"
	check(t, files{"a_test.go": "package a\n\n" + old}, nil, []change{
		{"under much the same name", replace("a_test.go", old, "func TestLoginAsksForAToken"+body), "edited TestLoginAsksForAToken (a_test.go)"},
		{"under another", replace("a_test.go", old, "func TestLoginTakesEveryValidToken"+body),
			"added TestLoginTakesEveryValidToken (a_test.go); removed TestLoginAsksForAPassword (a_test.go)"},
	})
}
