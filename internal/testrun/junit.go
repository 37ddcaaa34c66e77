package testrun

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

// readReports has the JUnit files that the command writes read afterwards. The
// pattern may also name a file or a folder. A file that an earlier run left is
// never read.
func (p *plan) readReports(dir, pattern string, required bool) {
	p.found.byTest = true
	before := reportsAt(dir, pattern)
	p.collectors = append(p.collectors, func() {
		written := false
		for file, now := range reportsAt(dir, pattern) {
			if isRewritten(before[file], now) {
				written = true
				p.parse(file, p.projectPath(dir, file), func(data []byte) error { return readJUnit(data, p.found, junitID) })
			}
		}
		if required && !written {
			p.found.note("The command wrote no report at %s.", pattern)
		}
	})
}

func reportsAt(dir, pattern string) map[string]fs.FileInfo {
	names := []string{process.From(dir, pattern)}
	if !isFile(names[0]) {
		base, rest := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(pattern)))
		if info, err := os.Stat(names[0]); err == nil && info.IsDir() {
			base, rest = pattern, "**/*.xml"
		}
		base = process.From(dir, base)
		names, _ = doublestar.Glob(os.DirFS(base), rest, doublestar.WithNoFollow())
		for i, name := range names {
			names[i] = filepath.Join(base, name)
		}
	}
	reports := map[string]fs.FileInfo{}
	for _, name := range names {
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			reports[name] = info
		}
	}
	return reports
}

func junitID(test junitCase) string {
	if test.Class == "" || test.Class == test.Name {
		return test.Name
	}
	return test.Class + "#" + test.Name
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr"`
	Status  string        `xml:"status,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	// suites has the names of the suites around the case, the outermost first.
	suites []string
}

// isHook knows the names under which runners report a failure around tests.
func (c junitCase) isHook() bool {
	return slices.Contains([]string{"", "classMethod", "executionError", "tearDownAfterClass", "(unnamed)"}, c.Name) ||
		c.Name == c.Class && slices.Contains(c.suites, c.Class)
}

func readJUnit(data []byte, found *findings, id func(junitCase) string) error {
	// Runners copy a test's output into the report, with bytes that XML forbids.
	decoder := xml.NewDecoder(strings.NewReader(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text.Decode(data))))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var suites []string
	for isReport := false; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && isReport {
			return nil
		}
		if errors.Is(err, io.EOF) {
			return errors.New("it has no <testsuite>, so it is not a JUnit report")
		}
		if err != nil {
			return err
		}
		start, _ := token.(xml.StartElement)
		isReport = isReport || strings.HasPrefix(start.Name.Local, "testsuite")
		if end, ok := token.(xml.EndElement); ok && end.Name.Local == "testsuite" {
			suites = suites[:len(suites)-1]
		} else if start.Name.Local == "testsuite" {
			suites = append(suites, attribute(start, "name"))
		}
		if start.Name.Local != "testcase" {
			continue
		}
		c := junitCase{suites: suites}
		if err := decoder.DecodeElement(&c, &start); err != nil {
			return err
		}
		// PHPUnit lets a test with no assertion pass, but reports it as an error.
		if c.Error != nil && strings.HasSuffix(c.Error.Type, "RiskyTestError") {
			c.Error = nil
		}
		switch failure := c.Failure != nil || c.Error != nil || c.Status == "fail" || c.Status == "failed"; {
		case c.Error != nil && c.Error.Message == "collection failure" || c.Name == "initializationError":
			found.broken = true
		case failure && c.isHook():
			c.Name = ""
			found.crash(id(c))
		case failure:
			found.add(id(c), failed)
		case c.Skipped != nil || c.Status == "notrun" || c.Status == "disabled" || c.Status == "skipped":
			found.add(id(c), skipped)
		default:
			found.add(id(c), passed)
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}
