package testrun

import (
	"encoding/json"
	"strings"
)

func (p *plan) rspec(c call) {
	if !c.has("--format", "-f") {
		c.add("--format", "progress")
	}
	c.add("--format", "json", "--out", p.report(func(data []byte) error { return p.readRSpec(c.dir, data) }))
	p.watch(&p.found.missing, "Could not find gem", "in locally installed gems", "Could not locate Gemfile", "can't find executable rspec")
	if _, name := p.askedFile(c.dir); name != "" {
		c.add("--example=" + lastPart(name, titleMark))
	}
}

func (p *plan) readRSpec(dir string, data []byte) error {
	var report struct {
		Examples []struct {
			ID, Description, Status string
			Full                    string `json:"full_description"`
		}
		Summary struct {
			ErrorsOutside int `json:"errors_outside_of_examples_count"`
		}
	}
	if err := json.Unmarshal(data, &report); err != nil {
		return err
	}
	p.found.broken = p.found.broken || report.Summary.ErrorsOutside > 0
	for _, example := range report.Examples {
		// The id, "./spec/a_spec.rb[1:2]", has the file that uses a shared example.
		file := example.ID[:max(strings.LastIndexByte(example.ID, '['), 0)]
		title := example.Full
		if group, ok := strings.CutSuffix(title, " "+example.Description); ok {
			title = group + titleMark + example.Description
		}
		p.found.add(p.projectPath(dir, file)+scopeMark+title, outcomeOf(example.Status))
	}
	return nil
}
