package testrun

import (
	"bytes"
	"embed"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// reporters are loaded by the runners whose own reports say too little.
//
//go:embed reporters
var reporters embed.FS

// unpack gives the path of a reporter for this run.
func (p *plan) unpack(name string) string {
	file := filepath.Join(p.scratch, name)
	data, err := reporters.ReadFile("reporters/" + name)
	if err == nil {
		err = os.WriteFile(file, data, 0o666)
	}
	if err != nil {
		p.err = err
	}
	return file
}

// event is a line that a reporter writes.
type event struct {
	// Run is "began" or "ended" for the whole run, and "" for a test or a group.
	Run string
	// A test has either a file or a class.
	File, Class   string
	Titles        []string
	Status, Cause string
	// Suite marks a group of tests, whose own failure is that of a hook.
	Suite bool
}

// eventsFile is where a reporter writes, beside itself. All its runs add to it.
func (p *plan) eventsFile(reporter string) string {
	return filepath.Join(p.scratch, reporter+".jsonl")
}

func (p *plan) expectEvents(dir, reporter string) {
	if !slices.Contains(p.streaming, reporter) {
		p.streaming = append(p.streaming, reporter)
		p.reportAt(p.eventsFile(reporter), func(data []byte) error { return p.readEvents(dir, data) })
	}
}

func (p *plan) readEvents(dir string, data []byte) error {
	unfinished := 0
	for line := range bytes.Lines(data) {
		var e event
		if err := json.Unmarshal(line, &e); err != nil {
			return err
		}
		switch {
		case e.Run == "began":
			unfinished++
		case e.Run == "ended":
			unfinished--
		case e.Class != "":
			// A spec's number would change with every test that is added above it.
			name := "#" + specNumber().ReplaceAllString(strings.Join(e.Titles, titleMark), "")
			p.found.cases = append(p.found.cases, testCase{
				id: strings.ReplaceAll(e.Class, scopeMark, ".") + name, outcome: outcomeOf(e.Status), alias: e.Class + name,
			})
		default:
			p.addFromFile(dir, e)
		}
	}
	if unfinished > 0 {
		p.found.crash("")
		p.found.note("The runner ended before all tests had run.")
	}
	return nil
}

var specNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^test_\d{4}_`) })

func (p *plan) addFromFile(dir string, e event) {
	if address, err := url.Parse(e.File); err == nil && address.Scheme == "file" {
		e.File = address.Path
	}
	file, ended := p.projectPath(dir, e.File), outcomeOf(e.Status)
	// Node reports a file that has no test, or that crashed, as a test.
	isFile := len(e.Titles) == 1 && p.projectPath(dir, e.Titles[0]) == file
	switch {
	case !isFile && !e.Suite:
		p.found.add(file+scopeMark+strings.Join(e.Titles, titleMark), ended)
	case ended != failed || e.Cause == "subtestsFailed":
	case e.Cause == "exited":
		p.found.crash(file + scopeMark)
		p.found.note("The process for %s ended before all its tests had run.", file)
	case e.File == "":
		p.found.crash("")
	case isFile:
		p.found.crash(file + scopeMark)
	default:
		p.found.crash(file + scopeMark + strings.Join(append(e.Titles, ""), titleMark))
	}
}
