package engine

import "encoding/json"

// Event is one thing that happened: a hook call, a fired event, or a command
// on the run itself.
type Event struct {
	// Name is one of flow's hook events, a Run… name, or a fired name.
	Name string `json:"name"`
	// Source is why a session began or ended, or what set off a compaction.
	Source string `json:"source,omitempty"`
	// Text is a prompt, an accepted plan, what a tool writes, the reply before a
	// stop, the question of RunAsk, the state of RunGoto, or the reason for RunPause.
	Text string `json:"text,omitempty"`
	// Tool is the host's own name for the tool.
	Tool string `json:"tool,omitempty"`
	// Kind is one of the Kind… values.
	Kind string `json:"kind,omitempty"`
	// Writes are paths as the tool gave them. Step resolves them and adds
	// those that it finds in Command.
	Writes []string `json:"writes,omitempty"`
	// Reads are the files that the tool shows, which Step completes like Writes.
	Reads []string `json:"reads,omitempty"`
	// Edits are the changes of text that the call spells out, which Step
	// completes like Writes. A path of Writes may have none.
	Edits []Edit `json:"-"`
	// Input is the tool's arguments, a JSON object.
	Input json.RawMessage `json:"-"`
	// Command is the line of a shell call.
	Command string `json:"command,omitempty"`
	// Shell is the language of Command: "powershell", "cmd", or empty for a POSIX shell.
	Shell string `json:"shell,omitempty"`
	// Agent is a subagent's type, empty for the main agent.
	Agent string `json:"agent,omitempty"`
	// Failed marks a completed tool call that did not succeed.
	Failed bool `json:"failed,omitempty"`
	// Unsettled marks a shell call that the host reports as no failure, although
	// its line runs on in the background or did not exit with 0.
	Unsettled bool `json:"unsettled,omitempty"`
	// Background marks a completed shell call whose line runs on, and is expected to
	// end. What changes until a stop that waits for nothing is probably the agent's.
	Background bool `json:"background,omitempty"`
	// Data belongs to a fired event; for RunStart it holds the params.
	Data map[string]any `json:"data,omitempty"`
	// Task is what the run of a RunStart is for, in the words of whoever began it.
	Task string `json:"task,omitempty"`
	// Vars replace the defaults of a RunStart, whose Text may name another
	// state to begin in. Scenarios use both.
	Vars map[string]any `json:"vars,omitempty"`
	// Human marks a fired event that came from the person. With no Name it
	// means the one event that the run is waiting for from them.
	Human bool `json:"human,omitempty"`
	// Answers are the person's replies to a question that a tool asked. They
	// count as phrases of human events.
	Answers []string `json:"answers,omitempty"`
	// Planning marks a stop in the host's plan mode, where the agent can change
	// nothing. It is let through, and no flow hears of it.
	Planning bool `json:"planning,omitempty"`
	// Subagents, WaitingFor and LeftRunning name what runs in the background at a stop.
	//
	// While Subagents work, the agent is only waiting for them. The stop is let
	// through, runs no command, and leaves the run as it is.
	Subagents []string `json:"subagents,omitempty"`
	// WaitingFor are tasks that should end soon, such as a build. The stop is refused
	// at most once, and a stop that would pass does not move the run yet.
	WaitingFor []string `json:"waiting_for,omitempty"`
	// LeftRunning are tasks that do not end, such as a server. The stop is judged as
	// usual. Refused stops are counted apart for each set of tasks.
	LeftRunning []string `json:"left_running,omitempty"`

	// Inert marks a tool of KindOther that is known to change no file.
	Inert bool `json:"-"`
	// KeepsHooks marks an edit of a host's settings that is known to leave
	// flowgate's hooks working, and so needs no consent on their account.
	KeepsHooks bool `json:"-"`
	// Consented marks a shell line that the person has allowed before, which
	// confirm.once then lets pass.
	Consented bool `json:"consented,omitempty"`
	// Isolated marks the event of a subagent that works in a worktree of its
	// own. Policies hold there, but the run does not move.
	Isolated bool `json:"isolated,omitempty"`
	// Unheard is set when nothing said in reply can reach the agent. Step
	// then keeps it for the next event that can carry it.
	Unheard bool `json:"-"`
	// CannotRefuse marks a stop that the host cannot refuse. It is judged like any
	// other, and the person is told what is unfinished.
	CannotRefuse bool `json:"cannot_refuse,omitempty"`
	// StateOutsideProject is set where the runs are kept outside the project, beyond the reach of `git clean`.
	StateOutsideProject bool `json:"-"`
	// Trace asks for Outcome.Checks.
	Trace bool `json:"-"`
	// Link is set by UnderRules, and is to be passed on to Step as it is.
	Link *Link `json:"-"`
}

// Edit is text that a tool call puts in place of other text. Lines that stay
// may stand in both. With no Old, and not Whole, New is added somewhere.
type Edit struct {
	Path, Old, New string
	// Whole means that New replaces the file. It is empty for a deletion.
	Whole bool
}

// SourceDefault is the Source of a RunStart that a prompt set off unasked.
const SourceDefault = "default"

// The kinds of tool.
const (
	KindRead  = "read"
	KindWrite = "write"
	KindShell = "shell"
	KindAgent = "agent"
	KindOther = "other"
)

// Commands on the run itself. They go through Step like any event, so that
// the journal and the simulator see them, but no flow can handle them.
const (
	// RunStart begins a Run that has only its ID.
	RunStart  = "run.start"
	RunAsk    = "run.ask"
	RunPause  = "run.pause"
	RunResume = "run.resume"
	RunGoto   = "run.goto"
	RunAbort  = "run.abort"
	// RunReload fits the run to the edited program that Step is given.
	RunReload = "run.reload"
	// RunPrompted is a person's prompt that was a flowgate command.
	RunPrompted = "run.prompted"
	// RunHandOver has a watch check the work. Its Text is that of the stop, if any.
	RunHandOver = "run.handover"
)
