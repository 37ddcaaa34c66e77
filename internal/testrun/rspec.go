package testrun

import (
	"encoding/json"
	"regexp"
	"strings"
)

func (p *plan) rspec(c call) {
	if !c.has("--format", "-f") {
		c.add("--format", "progress")
	}
	c.add("--no-fail-fast", "--require", p.unpack("rspec.rb"), "--format", "FlowgateFormatter", "--out", p.report(func(data []byte) error { return p.readRSpec(c.dir, data) }))
	p.watch(&p.found.missing, "Could not find gem", "in locally installed gems", "Could not locate Gemfile", "can't find executable rspec")
	// RSpec words the title of an `it { }` only once it has run, too late for a filter.
	_, name := p.askedFile(c.dir)
	name = regexp.MustCompile(`(^| > | )(is expected|should|example at) .*`).ReplaceAllString(name, "")
	if name != "" {
		c.add("--example=" + lastPart(name, titleMark))
	}
}

func (p *plan) readRSpec(dir string, data []byte) error {
	var report struct {
		Examples []struct {
			ID, Description, Status string
			Full                    string `json:"full_description"`
			Groups                  []string
		}
		Planned int
		Summary struct {
			ErrorsOutside int `json:"errors_outside_of_examples_count"`
		}
	}
	if err := json.Unmarshal(data, &report); err != nil {
		return err
	}
	// RSpec also writes its report when an example calls exit.
	if report.Summary.ErrorsOutside > 0 || len(report.Examples) < report.Planned {
		p.found.crash("")
	}
	for _, example := range report.Examples {
		// The id, "./spec/a_spec.rb[1:2]", has the file that uses a shared example.
		file := example.ID[:max(strings.LastIndexByte(example.ID, '['), 0)]
		title := example.Full
		if group, ok := strings.CutSuffix(title, " "+example.Description); ok {
			title = group + titleMark + example.Description
		}
		if example.Status == "" {
			example.Status = "failed"
			p.found.crash("")
		}
		scope := p.projectPath(dir, file) + scopeMark
		p.found.cases = append(p.found.cases, testCase{
			id: scope + title, outcome: outcomeOf(example.Status), alias: scope + strings.Join(append(example.Groups, example.Description), titleMark),
		})
	}
	return nil
}
