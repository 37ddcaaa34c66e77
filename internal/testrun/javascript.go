package testrun

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func (p *plan) nodeTest(c call) {
	reporter := p.unpack("node.mjs")
	var args []string
	if !c.has("--test-reporter") {
		args = append(args, "--test-reporter=spec")
	}
	if !c.has("--test-reporter-destination") {
		args = append(args, "--test-reporter-destination=stdout")
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(reporter), "/")}
	args = append(args, "--test-reporter="+address.String(),
		"--test-reporter-destination="+p.report(func(data []byte) error {
			defer p.found.skipHollowParents(len(p.found.cases))
			return p.readEvents(c.dir, data)
		}))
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

func (p *plan) mocha(c call) {
	if major := majorVersion(c.dir, "mocha"); major > 0 && major < 9 {
		return // It may lack the hook that the reporter needs, so the exit code decides.
	}
	c.add("--require", p.unpack("mocha.cjs"), "--no-bail")
	c.drop("--bail", "-b", "--watch", "-w")
	p.expectEvents(c.dir, "mocha.cjs")
	p.watch(&p.found.nothing, "No test files found")
	p.readers = append(p.readers, withoutLibraryFrames)
	if _, name := p.askedFile(c.dir); name != "" && !c.has("-g", "--grep", "-f", "--fgrep", "-i", "--invert") {
		c.add("--grep=" + titlePattern(name))
	}
}

// titlePattern finds nested titles, which runners join by a space or by the mark.
func titlePattern(name string) string {
	return "(?:" + strings.ReplaceAll(regexp.QuoteMeta(name), titleMark, " (> )?") + ")"
}

func (p *plan) vitest(c call) {
	reporters := c.values("--reporter")
	if len(reporters) == 0 {
		c.add("--reporter=default")
	}
	own := c.ownFile("--outputFile.json")
	if slices.Contains(reporters, "json") {
		own = cmp.Or(own, c.ownFile("--outputFile"))
	} else {
		c.add("--reporter=json")
	}
	report := p.reportAt(cmp.Or(own, p.newReport()), func(data []byte) error { return p.readJest(c.dir, data) })
	if own == "" {
		// A file for every reporter cannot stand beside a file for one.
		writer := "junit"
		if at := slices.IndexFunc(reporters, func(name string) bool { return name == "html" || name == "blob" }); at >= 0 && !slices.Contains(reporters, writer) {
			writer = reporters[at]
		}
		for i, word := range c.words {
			if option, _, _ := strings.Cut(word, "="); option == "--outputFile" {
				c.set(i, strings.Replace(c.line.source(c.nodes[i]), option, option+"."+writer, 1))
			}
		}
		c.dropWithValue("--outputFile.json")
		c.add("--outputFile.json=" + report)
	}
	c.drop("--bail")
	c.add("--bail=0")
	c.replace("", "--watch", "-w")
	if c.word(1) == "watch" || c.word(1) == "dev" {
		c.replace("run", c.word(1))
	}
	p.watch(&p.found.nothing, "No test files found")
	p.finishJestLike(c)
}

func (p *plan) jest(c call) {
	own := c.ownFile("--outputFile")
	report := p.reportAt(cmp.Or(own, p.newReport()), func(data []byte) error { return p.readJest(c.dir, data) })
	if !c.has("--json") {
		c.add("--json")
	}
	if own == "" {
		c.dropWithValue("--outputFile")
		c.add("--outputFile=" + report)
	}
	// When it bails out, jest writes no report.
	c.drop("--bail", "-b")
	c.add("--bail=0")
	c.replace("", "--watch", "--watchAll", "--watchAll=true")
	p.watch(&p.found.nothing, "No tests found")
	p.finishJestLike(c)
}

func (p *plan) finishJestLike(c call) {
	p.readers = append(p.readers, withoutLibraryFrames)
	file, name := p.askedFile(c.dir)
	if name != "" && !c.has("-t", "--testNamePattern") {
		c.add("--testNamePattern=" + titlePattern(name))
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
			p.found.crash(p.projectPath(dir, file.Name) + scopeMark)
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
