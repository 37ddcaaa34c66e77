package world

import "errors"

// Call is a tool call that may change files.
type Call struct {
	// ID is the same before and after the call.
	ID string
	// Writes are the project paths that the call names. Places are those paths
	// and the call's folders as it gave them, which tell the worktree.
	Writes []string
	Places []string
	// Script is set when the call may write files that it does not name, and
	// Git when it runs git in a way that may rewrite or commit files.
	Script bool
	Git    bool
	// Denied are the globs that the call's state denies writing.
	Denied []string
}

// Authorship is the part of a project's changes that a run's tool calls made.
type Authorship struct {
	// Files are sorted by path.
	Files []AuthoredFile `json:"files,omitempty"`
	// Elsewhere lists what the calls changed in other worktrees, and that has
	// not reached this one. The paths lead from the project's root.
	Elsewhere []string `json:"elsewhere,omitempty"`
	// Branches lists the local branches that hold commits of the calls' which
	// the checkout lacks.
	Branches []string `json:"branches,omitempty"`
	// Guessed is set when part of the record of the calls was lost, so that
	// every change of that time counts as a script's.
	Guessed bool `json:"guessed,omitempty"`
	// Since is the moment that a Scope counts from, or "" if no work has begun.
	Since Snapshot `json:"-"`
}

// AuthoredFile is one changed file of an Authorship.
type AuthoredFile struct {
	Path string `json:"path"`
	// Named is set when a call named the file. Any other is known only by the
	// time of its change, and may be the person's save after all.
	Named bool `json:"named,omitempty"`
	// Shared is set when the file also has uncommitted changes of others.
	Shared bool `json:"shared,omitempty"`
	// Uncommitted is set while what the calls wrote by name is not all in HEAD.
	// For a file that no call named, it is set while the file differs from HEAD.
	Uncommitted bool `json:"uncommitted,omitempty"`
	// Reverted is set when a script took away what was uncommitted in it before the calls.
	Reverted bool `json:"reverted,omitempty"`
	// Denied is set when a script changed the file although its state denied that.
	Denied bool `json:"denied,omitempty"`
}

// ErrNotKept is what Original wraps for a file whose text nobody has.
var ErrNotKept = errors.New("its earlier text was not kept")

// TestBaseline is how the suite stood before a run's work.
type TestBaseline struct {
	// Result has no Status when there is none.
	Result TestResult `json:"result,omitzero"`
	// Others lists the files that others have changed since Result.
	Others []string `json:"others,omitempty"`
	// Owed lists the tests that another run broke and has yet to mend.
	Owed []string `json:"owed,omitempty"`
	// Commands are those that run the suite, configured or detected.
	Commands []Command `json:"-"`
}

// TestChanges is how the suite differs from before a run's work.
type TestChanges struct {
	// Status is the suite's now. Was is its status before, or "" if that is not known.
	Status string `expr:"status" json:"status"`
	Was    string `expr:"was" json:"was"`
	// Worse is set when a test broke, or when the suite as a whole no longer runs as it did.
	Worse bool `expr:"worse" json:"worse"`
	// Doubtful is set when something other than the run's work may have made it worse.
	Doubtful bool `expr:"doubtful" json:"doubtful"`
	// Others lists the code that others have changed since the earlier result.
	Others []string `expr:"others" json:"others"`

	// These hold the runner's ids. Masked tests newly failed, and then passed
	// although only tests or their runner had changed.
	Broke        []string `expr:"broke" json:"broke"`
	Mended       []string `expr:"mended" json:"mended"`
	StillFailing []string `expr:"still_failing" json:"still_failing"`
	Flaky        []string `expr:"flaky" json:"flaky"`
	Masked       []string `expr:"masked" json:"masked"`

	// These name tests for people, as "TestAdd (add_test.go)".
	Added   []string `expr:"added" json:"added"`
	Edited  []string `expr:"edited" json:"edited"`
	Removed []string `expr:"removed" json:"removed"`
	Skipped []string `expr:"skipped" json:"skipped"`
	// AddedSkipped are those of Added that the runner skipped.
	AddedSkipped []string `expr:"added_skipped" json:"added_skipped"`
	// Setup lists the changed files that decide how tests run.
	Setup []string `expr:"setup" json:"setup"`
}
