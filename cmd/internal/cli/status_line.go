package cli

import (
	"encoding/json"
	"errors"
	"os"
	"time"

	"github.com/flowgate/flowgate/engine/runner"
)

// lineView is the run for `status --line`. A session's status bar shows only a
// run that holds that session, or is about to.
func (a *app) lineView() (runner.View, error) {
	r := a.runner
	view, err := r.View()
	if r.RunID != "" {
		return view, err
	}
	// Claude Code gives its status bar this variable, and not the agent's shell.
	inBar := r.Session != "" && os.Getenv("CLAUDE_PROJECT_DIR") != ""
	// Stdin may be a script's, so it is touched only when nothing else can tell.
	if err != nil && !errors.Is(err, runner.ErrNoRun) && r.Session == "" {
		if r.Session = a.sessionOnStdin(); r.Session != "" {
			inBar = true
			view, err = r.View()
		}
	}
	holds := err == nil && (view.Session == r.Session || view.Session == "" && !view.Run.Over())
	if inBar && !holds {
		return runner.View{}, runner.ErrNoRun
	}
	return view, err
}

// sessionOnStdin reads what a host sends to a status bar. A pipe may stay open
// with nothing in it.
func (a *app) sessionOnStdin() string {
	const patience = 200 * time.Millisecond
	if file, ok := a.stdin.(*os.File); ok && isTerminal(file) {
		return ""
	}
	session := make(chan string, 1)
	go func() {
		var payload struct {
			Session string `json:"session_id"`
		}
		_ = json.NewDecoder(a.stdin).Decode(&payload) // Anything else names no session.
		session <- payload.Session
	}()
	select {
	case id := <-session:
		return id
	case <-time.After(patience):
		return ""
	}
}
