// Package view is the page of `flowgate view`: the questions that it can ask about
// a project, the server that answers them, and the page itself, in the folder page.
//
// No answer changes a run or a file, or starts a configured command. Runs are
// reached only through a runner that is a dry run, and a walk in the simulator
// is played afresh from the steps that the page sends.
package view

import (
	"net/url"
	"sync"

	"github.com/flowgate/flowgate/cmd/internal/cli"
	"github.com/flowgate/flowgate/cmd/internal/stats"
	"github.com/flowgate/flowgate/engine/runner"
)

// Show serves the page until the process is ended, or writes it to a file.
func Show(asked cli.Viewing) error {
	p := &project{asked: asked}
	if asked.Out != "" {
		return p.save()
	}
	return p.serve()
}

// project answers the page's questions, several at a time.
type project struct {
	asked   cli.Viewing
	counter stats.Counter

	// These keep the work done for the run that was last looked at.
	story  latest[story]
	traced latest[traced]
	// These keep what only a saved file can change: each flow's merged YAML, and the flow that is walked.
	shown  latest[*sync.Map]
	walked latest[walkable]
}

// question gives a value that is sent as JSON.
type question func(query url.Values) (any, error)

func asking[T any](answer func(url.Values) (T, error)) question {
	return func(query url.Values) (any, error) { return answer(query) }
}

// questions are all that the page can ask, by name.
func (p *project) questions() map[string]question {
	return map[string]question{
		"pulse": asking(p.pulse), "runs": asking(p.runs), "stats": asking(p.stats),
		"run":     func(query url.Values) (any, error) { return masked(p.run(query)) },
		"tasks":   func(query url.Values) (any, error) { return masked(p.tasks(query), nil) },
		"guards":  func(query url.Values) (any, error) { return masked(p.guards(query)) },
		"catalog": asking(p.catalog), "flow": asking(p.flow), "walk": asking(p.walk), "scenario": asking(p.scenario),
	}
}

// runner is a copy for one question, which means the run with an id.
func (p *project) runner(id string) *runner.Runner {
	r := *p.asked.Runner
	r.RunID = id
	return &r
}

// latest remembers one value under its key.
type latest[T any] struct {
	sync.Mutex
	key   string
	value T
}

func (l *latest[T]) get(key string, work func() (T, error)) (T, error) {
	return l.update(key, func(T) (T, error) { return work() })
}

// update gives the work the value that it is to replace.
func (l *latest[T]) update(key string, work func(earlier T) (T, error)) (T, error) {
	l.Lock()
	defer l.Unlock()
	if l.key != key {
		value, err := work(l.value)
		if err != nil {
			return value, err
		}
		l.key, l.value = key, value
	}
	return l.value, nil
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
