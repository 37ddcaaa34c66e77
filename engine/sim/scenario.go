// Package sim plays flows on a made-up project. It uses the live engine, and
// changes no file and runs no command.
package sim

import (
	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
)

// Scenario is a story told to a flow, with what should come of it.
type Scenario struct {
	// File is where it was read from.
	File        string
	description string
	// program is the rules themselves in a scenario that has no flow.
	program *flow.Program
	// rules are the project's standing rules, or nil.
	rules *flow.Program
	runID string
	setting
	// config holds the settings that replace the project's, where not zero.
	config flow.Config
	// start holds the first files and answers, and begins the run.
	start step
	steps []step
}

// setting is how a project stands to git.
type setting struct {
	noGit  bool
	branch string
	// ignored are globs for what git would ignore.
	ignored []string
}

// step changes the world, and then has at most one thing happen in it.
type step struct {
	pos flow.Pos
	facts
	// verb is the key that says what happens, or "".
	verb string
	// event is what happens. For a shell call and a commit it is the call,
	// which is sent before and after; a write has one call for each edit.
	event engine.Event
	// edits and commit take effect if the call is not refused.
	edits  []edit
	commit commit
	expect expectation
}

// The keys that say what happens in a step.
const (
	verbStart   = "start"
	verbStop    = "stop"
	verbRead    = "read"
	verbShell   = "shell"
	verbWrite   = "write"
	verbPrompt  = "prompt"
	verbFire    = "fire"
	verbApprove = "approve"
	verbAccept  = "accept_plan"
	verbCommit  = "commit"
	verbAsk     = "ask"
	verbGoto    = "goto"
	verbPause   = "pause"
	verbResume  = "resume"
	verbAbort   = "abort"
	verbEvent   = "event"
)

func verbs() []string {
	return []string{verbStop, verbShell, verbRead, verbWrite, verbPrompt, verbFire, verbApprove, verbAccept, verbCommit, verbAsk, verbGoto, verbPause, verbResume, verbAbort, verbEvent}
}

// facts are changes to the world of which no hook hears.
type facts struct {
	files   []edit
	commits []commit
	// These are the person's or a teammate's. The others count as the agent's.
	othersFiles   []edit
	othersCommits []commit

	env      map[string]string
	approved []string
	commands map[string]commandAnswer
	// runs are by policy entry, such as "git push".
	runs  map[string]commandAnswer
	tests *testAnswers
}

// edit gives a file its text or, with none, removes it.
type edit struct {
	path string
	text *string
}

// commit with nil files takes all that has changed.
type commit struct {
	subject string
	sha     string
	files   []string
	// replaces counts the latest commits that it takes the place of.
	replaces int
	// pushed gives it, and those before it, to a remote.
	pushed bool
}

type commandAnswer struct {
	code    int
	tail    string
	pending bool
}

// testAnswers are the results of the suite, of tests by name, and of command
// lines that are not in the config. One with no status is not given.
type testAnswers struct {
	suite world.TestResult
	named map[string]world.TestResult
	with  map[string]world.TestResult
	// before is the suite's baseline, and again its second run.
	before, again world.TestResult
}

// statusPending stands for tests that outlast the hook.
const statusPending = "pending"

// expectation is a list of claims about a step, in the order written.
type expectation []claim

// claim is one key of `expect`, or one entry or item under it.
type claim struct {
	pos flow.Pos
	key string
	// name is the var or file.
	name string
	want any
}
