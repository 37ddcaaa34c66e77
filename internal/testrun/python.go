package testrun

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/internal/filetime"
)

func (p *plan) pytest(c call) {
	report := p.report(func(data []byte) error {
		return readJUnit(data, p.found, func(class, name string) string { return p.pytestID(c.dir, class, name) })
	})
	c.add("--junitxml="+report, "--continue-on-collection-errors")
	p.watch(&p.found.missing, "No module named pytest", "No module named 'pytest'", "Failed to spawn: `pytest`", "Command not found: pytest")
	p.watch(&p.found.nothing, "no tests ran", " deselected", " skipped in ", "ERROR: not found: ")
	if test := p.pythonFilter(c); test != "" {
		c.add("-k", test)
	}
}

// pythonFilter gives the word for -k, or "" where the run cannot be narrowed.
func (p *plan) pythonFilter(c call) string {
	_, name := p.askedFile(c.dir)
	name, _, _ = strings.Cut(name, "[")
	name = lastPart(name, scopeMark, ".")
	if !isIdentifier(name) || c.has("-k") || name == "not" || name == "and" || name == "or" {
		return ""
	}
	return name
}

// pytestID turns the report's "tests.test_calc.T" back into a node id.
func (p *plan) pytestID(dir, class, name string) string {
	parts := strings.Split(class, ".")
	// The class is named from pytest's root folder, which may be further up.
	for base := dir; ; base = filepath.Dir(base) {
		for n := len(parts); n > 0; n-- {
			if file := filepath.Join(parts[:n]...) + ".py"; isFile(filepath.Join(base, file)) {
				return strings.Join(append(append([]string{p.projectPath(base, file)}, parts[n:]...), name), scopeMark)
			}
		}
		if len(base) <= len(p.root) || base == filepath.Dir(base) {
			return strings.TrimPrefix(class+scopeMark+name, scopeMark)
		}
	}
}

func (p *plan) unittest(c call) {
	c.add("-v")
	p.env = append(p.env, "PYTHONUNBUFFERED=1") // Or a test's prints land inside later lines.
	lines := &unittestLines{found: p.found}
	p.stream("unittest", lines.read, func() {})
	if test := p.pythonFilter(c); test != "" {
		c.add("-k", test)
	}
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
			u.found.broken = true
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
			u.began = append(u.began, testCase{id, passed})
		}
		ending := lastPart(line, " ... ")
		if len(u.began) > 0 && !strings.HasPrefix(line, "  ") &&
			(strings.Contains(ending, "skipped '") || strings.Contains(ending, `skipped "`) || strings.HasSuffix(ending, "expected failure")) {
			u.began[len(u.began)-1].outcome = skipped
		}
		if ending == "ok" {
			return ""
		}
	}
	return line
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
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != dir && holdsOnlyDependencies(name) {
			return fs.SkipDir
		}
		if cache := filepath.Dir(name); err == nil && strings.HasSuffix(name, ".pyc") && filepath.Base(cache) == "__pycache__" {
			module, _, _ := strings.Cut(entry.Name(), ".")
			source, noSource := os.Stat(filepath.Join(cache, "..", module+".py"))
			if compiled, gone := entry.Info(); noSource == nil && gone == nil && !compiled.ModTime().After(filetime.Changed(source)) {
				_ = os.Remove(name)
			}
		}
		return nil
	})
}

func holdsOnlyDependencies(dir string) bool {
	name := filepath.Base(dir)
	return name[0] == '.' || name == "node_modules" || name == "site-packages"
}
