package view

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/runner"
)

// save writes the page with the answers about one run, flow or scenario, and nothing else of the project.
func (p *project) save() error {
	// So a slip, or a link, cannot put the page in the place of a flow, a journal or source code.
	target, _ := os.Readlink(p.asked.Out)
	if !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(p.asked.Out))) || target != "" {
		return fmt.Errorf("--out takes a file that ends in .html and is no link, not %s", p.label(p.asked.Out))
	}
	start, err := p.firstRoute()
	if err != nil {
		return err
	}
	name, answer, err := p.subject(&start)
	if err != nil {
		return err
	}
	html, err := page(boot{Project: p.name(), Route: start, Saved: map[string]reply{name: {Answer: answer}}, SavedAt: time.Now()})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(p.asked.Out), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(p.asked.Out, html, 0o666); err != nil {
		return err
	}
	fmt.Fprintf(p.asked.Stdout, "Wrote the %s %s to %s.\n", name, start.Run+start.Flow+start.Scenario, strings.TrimPrefix(p.label(p.asked.Out), "./"))
	return nil
}

// subject asks the one question that a route needs. It completes a route that names no run.
func (p *project) subject(start *route) (name string, answer any, err error) {
	switch {
	case start.Scenario != "":
		played, err := p.scenario(url.Values{"scenario": {start.Scenario}})
		return "scenario", played, errors.Join(err, errorsIn(played.Problems))
	case start.Flow != "":
		drawn, err := p.flow(url.Values{"flow": {start.Flow}})
		return "flow", drawn, errors.Join(err, errorsIn(drawn.Problems))
	case start.Run == "":
		recent, err := p.runner("").Recent()
		if len(recent) == 0 {
			return "", nil, errors.Join(err, runner.ErrNoRun)
		}
		start.Run = followed(recent)
	}
	run, err := p.run(url.Values{"run": {start.Run}})
	if err != nil {
		return "", nil, err
	}
	view, err := p.view(start.Run)
	if err != nil {
		return "", nil, err
	}
	// The simulator also reads the files that are still as the run saw them. What
	// it finds there, as in an ignored .env, is no part of the journal, and stays out.
	whole := tracesOf(view)
	view.World = withoutFiles{view.World}
	journalled := tracesOf(view)
	run.Steps = slices.Clone(run.Steps)
	for i, s := range run.Steps {
		found, safe := whole.of(s.Seq, s.Event), journalled.of(s.Seq, s.Event)
		for j, check := range found.Checks {
			if !slices.Contains(safe.Checks, check) {
				found.Checks[j].Values = ""
			}
		}
		run.Steps[i].Guards = &found
	}
	answer, err = masked(run, nil)
	return "run", answer, err
}

func errorsIn(problems []problem) error {
	var lines []string
	for _, found := range problems {
		if !found.Warning {
			lines = append(lines, fmt.Sprintf("%s: %s", found.Pos, strings.TrimSuffix(found.Message+"; "+found.Hint, "; ")))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return errors.New(strings.Join(lines, "\n"))
}
