package view

import (
	"cmp"
	"errors"
	"net/url"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/text"
)

// taskIn gives what a run is for, if an entry tells: the task that it was started with, or its first prompt.
func taskIn(entry runner.Entry, after engine.Run) string {
	const mostBytes = 300
	switch event := entry.Event; {
	case event.Name == engine.RunStart:
		task, _ := event.Data["task"].(string)
		return text.Line(cmp.Or(task, event.Task), mostBytes)
	case event.Name == flow.Prompt && after.Turn.Prompts <= 1:
		return text.Line(event.Text, mostBytes)
	}
	return ""
}

var errEnough = errors.New("enough has been read")

// tasks gives those of some runs, by id. The page asks for the rows in sight,
// since the list of all runs opens no journal from its beginning.
func (p *project) tasks(query url.Values) map[string]string {
	const firstSteps = 10
	tasks := map[string]string{}
	for _, id := range query["run"] {
		// A run that cannot be read says so when it is opened.
		if view, err := p.view(id); err == nil {
			_ = view.Journal(func(entry runner.Entry, after engine.Run) error {
				if tasks[id] = taskIn(entry, after); tasks[id] != "" || entry.Seq >= firstSteps {
					return errEnough
				}
				return nil
			})
		}
	}
	return tasks
}
