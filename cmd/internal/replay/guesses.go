package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
)

// What a log cannot tell, in the report's words.
const (
	testResults     = "whether the tests passed"
	partialFile     = "files that the log shows only in part"
	earlierText     = "what was lost when a file was deleted or rewritten, such as tests"
	failedLine      = "how far a shell line got before it failed"
	othersChanges   = "whether git or rm would have discarded changes other than the agent's"
	scriptChanges   = "what scripts, formatters and MCP tools changed"
	earlierCommits  = "what the branch held before the session"
	otherRepository = "the branch of another repository"
	runsPlace       = "where the run stood after a move that needed a failure"
	hostSettings    = "whether an edit of the host's settings kept the hooks"
)

func mattersTo(unknown string) string {
	switch unknown {
	case testResults:
		return "gates that run the tests"
	case partialFile:
		return "gates that read a file's text"
	case earlierText:
		return "gates on lost tests or removed lines"
	case scriptChanges, failedLine:
		return "gates on the changed files"
	case othersChanges:
		return "discards(), as in discard-work"
	case earlierCommits, otherRepository:
		return "gates on the branch"
	case hostSettings:
		return "the protection of the hooks"
	case runsPlace:
		return "the flow's guards"
	}
	return "the gates that use it"
}

// guesses answers for a World what only running something could tell. All goes
// well, unless the opposite is asked for.
type guesses struct {
	// guessed lists what the step in hand had to guess.
	guessed []string
	// otherwise has the tests and commands fail, and gives today's text for a partial file.
	otherwise bool
	// ranScript is set once a call of the turn may have changed files that it did not name.
	ranScript bool
}

func (g *guesses) guess(what string) {
	if !slices.Contains(g.guessed, what) {
		g.guessed = append(g.guessed, what)
	}
}

// hasOtherwise reports whether one of the step's guesses has an opposite.
func (g *guesses) hasOtherwise() bool {
	return slices.ContainsFunc(g.guessed, func(what string) bool {
		return !slices.Contains([]string{othersChanges, earlierCommits, otherRepository, earlierText}, what)
	})
}

func (g *guesses) Command(name string, _ []string) (world.CommandResult, error) {
	if g.guess(fmt.Sprintf("whether command(%q) succeeded", name)); g.otherwise {
		return world.CommandResult{Code: 1}, nil
	}
	return world.CommandResult{OK: true}, nil
}

func (g *guesses) Run(line string) (world.CommandResult, error) {
	program, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	g.guess("what the action `run: " + program + "` did")
	return world.CommandResult{OK: true}, nil
}

func (g *guesses) Tests(string, []string) (world.TestResult, error) {
	if g.guess(testResults); g.otherwise {
		return world.TestResult{Status: world.TestsFailed, Failed: []string{"(a test)"}}, nil
	}
	return world.TestResult{Status: world.TestsPassed}, nil
}

func (g *guesses) TestsWith(world.Command, []string) (world.TestResult, error) {
	return g.Tests("", nil)
}

func (g *guesses) TestsAgain([]string) (world.TestResult, error) { return g.Tests("", nil) }

func (g *guesses) TakeBaseline(_, _ []string) error { return nil }

func (g *guesses) TestBaseline([]string) (world.TestBaseline, error) {
	return world.TestBaseline{Result: world.TestResult{Status: world.TestsPassed}}, nil
}
