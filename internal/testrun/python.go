package testrun

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/filetime"
	"github.com/flowgate/flowgate/internal/process"
)

// pytestReport gives the report that the project's settings ask pytest for, or "".
func pytestReport(dir string) string {
	option := regexp.MustCompile(`(?m)^addopts\s*=(?:.*\n[ \t]+)*?[^#\n]*--junit-?xml[= ]([\w./-]+)(?:["',\s]|$)`)
	for _, name := range []string{"pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"} {
		if match := option.FindStringSubmatch(contents(dir, name)); match != nil {
			return process.From(dir, match[1])
		}
	}
	return ""
}

// narrowPython adds -k where the run can be narrowed.
func (p *plan) narrowPython(c call) {
	_, name := p.askedFile(c.dir)
	name, _, _ = strings.Cut(name, "[")
	name = lastPart(name, scopeMark, ".")
	if isIdentifier(name) && !c.has("-k") && name != "not" && name != "and" && name != "or" {
		c.add("-k", name)
	}
}

// pytestID turns the report's "tests.test_calc.T" back into a node id.
func (p *plan) pytestID(dir string, test junitCase) string {
	parts := strings.Split(test.Class, ".")
	// The class is named from pytest's root folder, which may be further up.
	for base := dir; ; base = filepath.Dir(base) {
		if file, classes := pythonFile(base, parts); file != "" {
			return strings.Join(slices.Concat([]string{p.projectPath(base, file)}, classes, []string{test.Name}), scopeMark)
		}
		if len(base) <= len(p.root) || base == filepath.Dir(base) {
			return strings.TrimPrefix(test.Class+scopeMark+test.Name, scopeMark)
		}
	}
}

// settleInterruption reads the case with no name, which pytest leaves for a test
// that ended the run. The exit code may be 0, as after pytest.exit.
func (f *findings) settleInterruption(from int) {
	if at := slices.IndexFunc(f.cases[from:], func(c testCase) bool { return c.id == "" }); at >= 0 {
		f.cases = slices.Delete(f.cases, from+at, from+at+1)
		f.crash("")
	}
}

// pythonFile finds the file with which a dotted name begins. A dot may stand for
// a slash or for itself.
func pythonFile(dir string, parts []string) (file string, rest []string) {
	for n := 1; n <= len(parts); n++ {
		name := filepath.Join(dir, strings.Join(parts[:n], "."))
		if info, err := os.Stat(name); err == nil && info.IsDir() && len(name) > len(dir) {
			if file, rest = pythonFile(name, parts[n:]); file != "" {
				return file, rest
			}
		}
		if isFile(name + ".py") {
			return name + ".py", parts[n:]
		}
	}
	return "", nil
}

func (p *plan) unittest(c call) {
	c.add("-v")
	c.drop("-f", "--failfast")
	p.env = append(p.env, "PYTHONUNBUFFERED=1") // Or a test's prints land inside later lines.
	lines := &unittestLines{found: p.found}
	p.stream("unittest", lines.read, lines.abandon)
	p.narrowPython(c)
}

// unittestLines reads `unittest -v`. Since a test may print anything before its
// "ok", a test has passed if it began and the summary does not name it.
type unittestLines struct {
	found *findings
	began []testCase
}

func (u *unittestLines) read(line string) string {
	verdict, rest, _ := strings.Cut(line, ": ")
	switch {
	case verdict == "FAIL" || verdict == "ERROR" || verdict == "UNEXPECTED SUCCESS":
		if id, _ := unittestID(rest); strings.Contains(id, "._FailedTest.") {
			u.found.nothing = true // A name that matches nothing; a failed import says more.
		} else if isFixture(id) {
			u.found.crash(strings.TrimSuffix(id, lastPart(id, ".")))
		} else if id != "" {
			u.found.add(id, failed)
		}
	case strings.HasPrefix(line, "ImportError: Failed to import test module"):
		u.found.broken = true
	case strings.HasPrefix(line, "Ran ") && strings.Contains(line, " test"):
		u.found.nothing = u.found.nothing || strings.HasPrefix(line, "Ran 0 ") || len(u.began) > 0
		for _, test := range u.began {
			if !strings.Contains(test.id, "._FailedTest.") && !isFixture(test.id) {
				u.found.add(test.id, test.outcome)
			}
		}
		u.began = nil
	default:
		if id, after := unittestID(line); id != "" && (after == "" || strings.HasPrefix(after, " ...")) {
			u.began = append(u.began, testCase{id: id, outcome: passed})
		}
		ending := lastPart(line, " ... ")
		// A skipped subtest counts for its test, since those that pass are not shown.
		subtest, _ := unittestID(strings.TrimSpace(line))
		if len(u.began) > 0 && (!strings.HasPrefix(line, "  ") || subtest != "") &&
			(strings.Contains(ending, "skipped '") || strings.Contains(ending, `skipped "`) || strings.HasSuffix(ending, "expected failure")) {
			u.began[len(u.began)-1].outcome = skipped
		}
		if ending == "ok" {
			return ""
		}
	}
	return line
}

// abandon blames the last test that began, if the summary never came.
func (u *unittestLines) abandon() {
	if len(u.began) > 0 {
		u.found.add(u.began[len(u.began)-1].id, failed)
		u.found.crash("")
	}
}

// unittestID reads "test_add (calc.T.test_add)", or "test_add (calc.T)" as it
// was before Python 3.11.
func unittestID(text string) (id, after string) {
	name, rest, _ := strings.Cut(text, " (")
	id, after, closed := strings.Cut(rest, ")")
	if !closed || !isIdentifier(name) || !isIdentifier(strings.ReplaceAll(id, ".", "_")) {
		return "", ""
	}
	return strings.TrimSuffix(id, "."+name) + "." + name, after
}

func isFixture(id string) bool {
	switch lastPart(id, ".") {
	case "setUpClass", "tearDownClass", "setUpModule", "tearDownModule":
		return true
	}
	return false
}

// dropStaleBytecode removes the compiled files that are not clearly newer than
// their source. Python trusts one whose source has the same size and second of
// modification, which a quick edit of one character keeps.
func dropStaleBytecode(dir string) {
	// This runs before every suite, so it neither sorts a folder nor looks at other files.
	folder, err := os.Open(dir)
	if err != nil {
		return
	}
	entries, _ := folder.ReadDir(-1)
	_ = folder.Close()
	isCache := filepath.Base(dir) == "__pycache__"
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() && !holdsOnlyDependencies(name) && (name == "__pycache__" || mayHoldFolders(filepath.Join(dir, name))):
			dropStaleBytecode(filepath.Join(dir, name))
		case isCache && strings.HasSuffix(name, ".pyc"):
			module, _, _ := strings.Cut(name, ".")
			source, noSource := os.Stat(filepath.Join(dir, "..", module+".py"))
			if compiled, gone := entry.Info(); noSource == nil && gone == nil && !compiled.ModTime().After(filetime.Changed(source)) {
				_ = os.Remove(filepath.Join(dir, name))
			}
		}
	}
}

func holdsOnlyDependencies(dir string) bool {
	name := filepath.Base(dir)
	return name[0] == '.' || name == "node_modules" || name == "site-packages"
}
