package world

import "time"

// Commit is one git commit. Type and Scope come from a conventional subject,
// "type(scope): text", and are empty for any other.
type Commit struct {
	SHA     string   `expr:"sha" json:"sha"`
	Subject string   `expr:"subject" json:"subject"`
	Type    string   `expr:"type" json:"type"`
	Scope   string   `expr:"scope" json:"scope"`
	Files   []string `expr:"files" json:"files"`
	Body    string   `expr:"body" json:"body"`
	// Own is set when a tool call of the run made the commit, also if it has
	// been rebased since. Pushed is set when a remote branch has it.
	Own    bool `expr:"own" json:"own"`
	Pushed bool `expr:"pushed" json:"pushed"`
	Merge  bool `expr:"merge" json:"merge"`
}

// Command is one shell line of the config's `commands`. A name may stand for
// several, which must all succeed.
type Command struct {
	Run     string        `json:"run"`
	Dir     string        `json:"dir,omitempty"`
	Timeout time.Duration `json:"timeout,omitempty"`
	Cache   bool          `json:"cache,omitempty"`
	JUnit   string        `json:"junit,omitempty"`
	// When holds globs, one a line. If there are any, the command is run only
	// when a changed file matches one.
	When string `json:"when,omitempty"`
}

// CommandResult is how a command ended, with the end of what it printed.
type CommandResult struct {
	OK   bool   `expr:"ok" json:"ok"`
	Code int    `expr:"code" json:"code"`
	Tail string `expr:"tail" json:"tail"`
}

// TestResult is what a test run showed. The lists hold test ids.
type TestResult struct {
	Status  string   `expr:"status" json:"status"`
	Passed  []string `expr:"passed" json:"passed"`
	Failed  []string `expr:"failed" json:"failed"`
	Skipped []string `expr:"skipped" json:"skipped"`
	Tail    string   `expr:"tail" json:"tail"`
	// NotRun names the detected commands that were left out of the status,
	// since their runner is not installed.
	NotRun []string `expr:"-" json:"not_run,omitempty"`
}

// The values of TestResult.Status.
const (
	TestsPassed   = "passed"
	TestsFailed   = "failed"
	TestsBroken   = "broken"
	TestsEmpty    = "empty"
	TestsNoRunner = "no_runner"
	TestsTimeout  = "timeout"
)
