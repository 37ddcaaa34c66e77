package testrun

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func mayRunMinitest(c call) bool {
	switch c.program() {
	case "rake", "rails":
		return true
	case "ruby":
		return slices.ContainsFunc(c.words, func(word string) bool { return strings.Contains(word, "test") || strings.Contains(word, "spec") })
	}
	return strings.HasSuffix(c.words[0], "bin/test")
}

// minitest has every Ruby that the line starts report, if it runs Minitest. The
// line does not tell whether it will, so without a report the exit code decides.
func (p *plan) minitest() {
	const reporter = "flowgate_minitest.rb"
	if slices.Contains(p.streaming, reporter) {
		return
	}
	p.streaming = append(p.streaming, reporter)
	library, file := p.unpack(reporter), p.eventsFile(reporter)
	if strings.Contains(library, " ") { // RUBYOPT has no quotes.
		folders := append(filepath.SplitList(os.Getenv("RUBYLIB")), p.scratch)
		library, p.env = reporter, append(p.env, "RUBYLIB="+strings.Join(folders, string(os.PathListSeparator)))
	}
	p.env = append(p.env, "FLOWGATE_MINITEST="+file, "RUBYOPT="+os.Getenv("RUBYOPT")+" -r"+library)
	p.collectors = append(p.collectors, func() {
		if isFile(file) {
			p.found.byTest = true
			p.parse(file, "the runner's report", func(data []byte) error { return p.readEvents(p.root, data) })
		}
	})
}
