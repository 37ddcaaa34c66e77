package testrun

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed reporter.mjs
var nodeReporter string

func (p *plan) nodeTest(c call) {
	reporter := filepath.Join(p.scratch, "reporter.mjs")
	if err := os.WriteFile(reporter, []byte(nodeReporter), 0o666); err != nil {
		p.err = err
	}
	var args []string
	if !c.has("--test-reporter") {
		args = append(args, "--test-reporter=spec")
	}
	if !c.has("--test-reporter-destination") {
		args = append(args, "--test-reporter-destination=stdout")
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(reporter), "/")}
	args = append(args, "--test-reporter="+address.String(),
		"--test-reporter-destination="+p.report(func(data []byte) error { return p.readNode(c.dir, data) }))
	if _, name := p.askedFile(c.dir); name != "" {
		// A subtest runs only if its parent does.
		for title := range strings.SplitSeq(name, titleMark) {
			args = append(args, "--test-name-pattern=^"+regexp.QuoteMeta(title)+"$")
		}
	}
	// Options go before the files, and reporters pair with destinations in order.
	last := 0
	for i, word := range c.words {
		if word == "--test-reporter" || word == "--test-reporter-destination" {
			last = min(i+1, len(c.words)-1)
		} else if word == "--test" || strings.HasPrefix(word, "--test-reporter") {
			last = i
		}
	}
	c.insert(last, args...)
	c.replace("", "--watch")
	p.readers = append(p.readers, withoutLibraryFrames)
}

func (p *plan) readNode(dir string, data []byte) error {
	for line := range bytes.Lines(data) {
		var test struct {
			File, Status, Cause string
			Titles              []string
			Suite               bool
		}
		if err := json.Unmarshal(line, &test); err != nil {
			return err
		}
		if address, err := url.Parse(test.File); err == nil && address.Scheme == "file" {
			test.File = address.Path
		}
		file, outcome := p.projectPath(dir, test.File), outcomeOf(test.Status)
		// Node reports a file that has no test, or that crashed, as a test.
		isFile := len(test.Titles) == 1 && p.projectPath(dir, test.Titles[0]) == file
		if !isFile && !test.Suite {
			p.found.add(file+scopeMark+strings.Join(test.Titles, titleMark), outcome)
		} else if outcome == failed && test.Cause != "subtestsFailed" {
			p.found.broken = true
		}
	}
	return nil
}

func (p *plan) vitest(c call) {
	if !c.has("--reporter") {
		c.add("--reporter=default")
	}
	c.add("--reporter=json", "--outputFile.json="+p.report(func(data []byte) error { return p.readJest(c.dir, data) }))
	c.replace("", "--watch", "-w")
	if c.word(1) == "watch" || c.word(1) == "dev" {
		c.replace("run", c.word(1))
	}
	p.watch(&p.found.nothing, "No test files found")
	p.finishJestLike(c)
}

func (p *plan) jest(c call) {
	c.add("--json", "--outputFile="+p.report(func(data []byte) error { return p.readJest(c.dir, data) }))
	c.replace("", "--watch", "--watchAll", "--watchAll=true")
	p.watch(&p.found.nothing, "No tests found")
	p.finishJestLike(c)
}

func (p *plan) finishJestLike(c call) {
	p.readers = append(p.readers, withoutLibraryFrames)
	file, name := p.askedFile(c.dir)
	if name != "" && !c.has("-t", "--testNamePattern") {
		c.add("--testNamePattern=" + strings.ReplaceAll(regexp.QuoteMeta(name), titleMark, " (> )?"))
	}
	// To jest a file is a regular expression, and to vitest plain text.
	if file != "" && file[0] != '-' && !strings.ContainsAny(file, `()[]{}+*?^$|\`) {
		c.add(file)
	}
}

// readJest reads jest's JSON report, whose form vitest shares.
func (p *plan) readJest(dir string, data []byte) error {
	var report struct {
		TestResults []struct {
			Name, Status, Message string
			AssertionResults      []struct {
				AncestorTitles []string
				Title, Status  string
			}
		}
	}
	if err := json.Unmarshal(data, &report); err != nil {
		return err
	}
	for _, file := range report.TestResults {
		explained := file.Status != "failed"
		for _, test := range file.AssertionResults {
			titles := slices.DeleteFunc(append(test.AncestorTitles, test.Title), func(title string) bool { return title == "" })
			p.found.add(p.projectPath(dir, file.Name)+scopeMark+strings.Join(titles, titleMark), outcomeOf(test.Status))
			explained = explained || test.Status == "failed"
		}
		switch {
		case explained:
		case strings.Contains(file.Message, "No test suite found") || strings.Contains(file.Message, "must contain at least one test"):
			p.found.nothing = true
		default:
			p.found.broken = true
		}
	}
	return nil
}

func outcomeOf(status string) outcome {
	switch status {
	case "passed":
		return passed
	case "failed":
		return failed
	}
	return skipped
}

// withoutLibraryFrames keeps stack frames that are not the project's from
// crowding the failure out of the tail.
func withoutLibraryFrames(line string) string {
	if frame := strings.TrimSpace(line); strings.HasPrefix(frame, "at ") && (strings.Contains(frame, "node:") || strings.Contains(frame, "node_modules")) {
		return ""
	}
	return line
}
