package testrun

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/flowgate/flowgate/internal/filetime"
	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

func (p *plan) maven(c call) {
	c.add("--batch-mode", "--fail-at-end")
	p.readReports(c.dir, "**/{surefire,failsafe}-reports/TEST-*.xml", false)
	p.watch(&p.found.broken, "[ERROR] COMPILATION ERROR")
	p.watch(&p.found.nothing, "No tests were executed!", "No tests matching pattern")
	p.watch(&p.found.missing, "or one of its dependencies could not be resolved")
	p.readers = append(p.readers, withoutMavenAdvice)
	name, _, _ := strings.Cut(strings.ReplaceAll(p.name, "(", "["), "[")
	if !isIdentifier(strings.NewReplacer(".", "_", "#", "_", "$", "_").Replace(name)) || c.has("-Dtest") {
		return
	}
	if !strings.Contains(name, "#") {
		name += ",*#" + lastPart(name, ".") // A class or a method.
	}
	c.add("-Dtest="+name, "-DfailIfNoTests=false", "-Dsurefire.failIfNoSpecifiedTests=false")
}

// withoutMavenAdvice drops the lines that end every failed build.
func withoutMavenAdvice(line string) string {
	_, message, _ := strings.Cut(line+" ", "] ")
	for _, advice := range []string{"---", "-> [Help 1]", "skip non existing", "To see the full", "Re-run Maven", "For more information", "[Help 1]", "Please refer to", "Finished at"} {
		if strings.HasPrefix(line, "[") && (message == "" || strings.HasPrefix(message, advice)) {
			return ""
		}
	}
	return line
}

// readReports has the JUnit files that the command writes read afterwards. The
// pattern may also name a file or a folder. A file that an earlier run left is
// never read.
func (p *plan) readReports(dir, pattern string, required bool) {
	before := reportsAt(dir, pattern)
	p.collectors = append(p.collectors, func() {
		written := false
		for file, now := range reportsAt(dir, pattern) {
			if was := before[file]; was == nil || !os.SameFile(was, now) || !filetime.Changed(was).Equal(filetime.Changed(now)) {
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

func junitID(class, name string) string {
	if class == "" || class == name {
		return name
	}
	return class + "#" + name
}

type junitProblem struct {
	Message string `xml:"message,attr"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Status  string        `xml:"status,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
}

func readJUnit(data []byte, found *findings, id func(class, name string) string) error {
	// Runners copy a test's output into the report, with bytes that XML forbids.
	decoder := xml.NewDecoder(strings.NewReader(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text.Decode(data))))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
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
		if start.Name.Local != "testcase" {
			continue
		}
		var c junitCase
		if err := decoder.DecodeElement(&c, &start); err != nil {
			return err
		}
		switch {
		case c.Error != nil && c.Error.Message == "collection failure" || c.Name == "initializationError":
			found.broken = true
		case c.Failure != nil || c.Error != nil || c.Status == "fail" || c.Status == "failed":
			found.add(id(c.Class, c.Name), failed)
		case c.Skipped != nil || c.Status == "notrun" || c.Status == "disabled" || c.Status == "skipped":
			found.add(id(c.Class, c.Name), skipped)
		default:
			found.add(id(c.Class, c.Name), passed)
		}
	}
}
