package view

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/runner"
)

// runRow is a run in a list.
type runRow struct {
	ID      string        `json:"id"`
	Path    []string      `json:"path"`
	Status  engine.Status `json:"status"`
	Outcome string        `json:"outcome,omitempty"`
	Notes   int           `json:"notes,omitempty"`
	Started time.Time     `json:"started"`
	Updated time.Time     `json:"updated"`
}

func rowOf(summary runner.Summary) runRow {
	run := summary.Run
	return runRow{
		ID: run.ID, Path: run.Path(), Status: run.Status, Outcome: run.Outcome, Notes: len(run.Receipt.Notes),
		Started: summary.Started, Updated: summary.Updated,
	}
}

func rowsOf(summaries []runner.Summary) []runRow {
	rows := make([]runRow, len(summaries))
	for i, summary := range summaries {
		rows[i] = rowOf(summary)
	}
	return rows
}

type runList struct {
	// Runs has the newest first.
	Runs       []runRow `json:"runs"`
	Unreadable string   `json:"unreadable,omitempty"`
}

func (p *project) runs(url.Values) (runList, error) {
	summaries, unreadable := p.runner("").Runs()
	slices.Reverse(summaries)
	return runList{Runs: rowsOf(summaries), Unreadable: errorText(unreadable)}, nil
}

// runAnswer leaves out the machine if the page has it, and then the steps that the page has too.
type runAnswer struct {
	runRow
	Task    string `json:"task,omitempty"`
	Host    string `json:"host,omitempty"`
	Waiting string `json:"waiting,omitempty"`
	Notice  string `json:"notice,omitempty"`
	// Default is set for a run that a prompt began unasked.
	Default bool `json:"default,omitempty"`

	Machine *machine `json:"machine,omitempty"`
	Steps   []step   `json:"steps"`
	Now     now      `json:"now"`
	Receipt receipt  `json:"receipt"`
}

type receipt struct {
	engine.Receipt
	Headline string `json:"headline"`
}

// story is all that a run's journal and its pinned flows tell.
type story struct {
	run     string
	line    timeline
	machine *machine
	steps   []step
	task    string
}

func (p *project) run(query url.Values) (runAnswer, error) {
	view, err := p.view(query.Get("run"))
	if err != nil {
		return runAnswer{}, err
	}
	told, err := p.storyOf(view)
	if err != nil {
		return runAnswer{}, err
	}
	run := view.Run
	answer := runAnswer{
		runRow: rowOf(view.Summary), Task: told.task, Host: hostTitle(view.Host), Waiting: waiting(view.Summary), Notice: unsigned(view.Notice),
		Machine: told.machine, Steps: told.steps, Receipt: receiptOf(run),
		Default: run.Default, Now: nowOf(view),
	}
	heedRules(answer.Now.Exits, told.steps)
	if query.Get("machine") == told.machine.Digest {
		had, _ := strconv.Atoi(query.Get("steps"))
		answer.Machine, answer.Steps = nil, told.steps[min(max(had, 0), len(told.steps)):]
	}
	return answer, nil
}

func (p *project) view(id string) (runner.View, error) {
	if id == "" {
		return runner.View{}, errors.New("no run is named")
	}
	return p.runner(id).View()
}

func (p *project) storyOf(view runner.View) (story, error) {
	return p.story.update(fmt.Sprint(view.Run.ID, view.Updated.UnixNano()), func(earlier story) (story, error) { return earlier.continued(view) })
}

// continued reads only the new steps, if the story is of the same run.
func (s story) continued(view runner.View) (told story, err error) {
	told, had := story{run: view.Run.ID}, 0
	if s.run == told.run && len(s.steps) > 0 {
		told, had = s, s.steps[len(s.steps)-1].Seq
	}
	err = view.JournalAfter(had, func(entry runner.Entry, after engine.Run) error {
		told.task = cmp.Or(told.task, taskIn(entry, after))
		told.line.addEntry(entry, after)
		return nil
	})
	if err != nil {
		return told, err
	}
	told.steps = told.line.marked(view.Program)
	told.machine, err = machineOf(view.Program, nil)
	return told, err
}

// waiting says why an open run has nobody at work on it.
func waiting(summary runner.Summary) string {
	switch {
	case summary.Run.Over():
	case summary.Session == "":
		return "waiting for a session"
	case summary.SessionEnded:
		return "its session has ended"
	}
	return ""
}

func receiptOf(run engine.Run) receipt {
	standing := "unfinished"
	switch run.Status {
	case engine.Finished:
		standing = run.Outcome
	case engine.Aborted:
		standing = string(run.Status)
	}
	return receipt{Receipt: run.Receipt, Headline: run.Receipt.Headline(standing)}
}

// unsigned drops the name with which flowgate marks its words among a host's.
func unsigned(message string) string { return strings.TrimPrefix(message, "flowgate: ") }

func hostTitle(name string) string {
	if host, err := hosts.Find(name); err == nil {
		return host.Title
	}
	return name
}
